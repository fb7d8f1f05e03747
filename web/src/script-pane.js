// The list of scripts, the editor, and the buttons between them.

import { byId, download } from "./dom.js";
import { Editor } from "./editor.js";
import * as scripts from "./scripts.js";

export class ScriptPane {
  #name;

  constructor(onRun) {
    this.editor = new Editor(byId("editor"), {
      onRun,
      onChange: (text) => this.#save(this.#name, text),
    });
    byId("scripts").onchange = ({ target }) => this.#show(target.value);
    byId("reset").onclick = () => this.#discard();
    byId("save-script").onclick = () =>
      download(this.#name, new Blob([this.editor.text]));
    scripts.onChangeElsewhere((name) => {
      if (name !== this.#name) return;
      this.#show(scripts.names().includes(name) ? name : scripts.lastOpened());
    });
    this.#show(scripts.lastOpened());
  }

  add(name, text) {
    const old = scripts.read(name) ?? text;
    if (old !== text && !confirm(`Replace the script ${name} on this page?`))
      return;
    this.#save(name, text);
    this.#show(name);
  }

  // Every script as a pair of name and text, for source() to find.
  all() {
    return scripts.names().map((name) => [name, scripts.read(name)]);
  }

  #save(name, text) {
    scripts.write(name, text);
    byId("unsaved").hidden = !scripts.isUnsaved(name);
  }

  #show(name) {
    this.#name = name;
    scripts.remember(name);
    byId("scripts").replaceChildren(
      ...scripts
        .names()
        .map(
          (each) => new Option(scripts.title(each), each, false, each === name),
        ),
    );
    byId("reset").textContent = scripts.isBuiltIn(name) ? "Reset" : "Remove";
    this.editor.open(scripts.read(name));
  }

  #discard() {
    const question = scripts.isBuiltIn(this.#name)
      ? "Lose your changes to this script?"
      : `Remove ${this.#name} from this page?`;
    if (!confirm(question)) return;
    scripts.discard(this.#name);
    this.#show(scripts.lastOpened());
  }
}
