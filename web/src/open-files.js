// The open files: a tab for each, and the editor or preview of the current one.

import examples from "built:examples";
import { decode, encode } from "./bytes.js";
import { button, byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { isCode, isReport } from "./names.js";
import { hasPreview, preview } from "./preview.js";
import { readSetting, writeSetting } from "./storage.js";

const maxTabs = 8;
const largestText = 2e6;

export class OpenFiles {
  // Each open file's view, which has a `dom`. It is made when it is first shown.
  #views = new Map();
  name;

  // Calls `onRun(code, name)` when the student runs part of a file, and
  // `onOtherEncoding(name)` for a script or a report that is not in UTF-8.
  constructor(workspace, { onRun, onOtherEncoding }) {
    this.workspace = workspace;
    this.onRun = onRun;
    this.onOtherEncoding = onOtherEncoding;
    const settings = [readSetting("open"), readSetting("last")];
    const names = settings
      .join("\n")
      .split("\n")
      .filter((x) => workspace.read(x));
    for (const name of names) this.#views.set(name, undefined);
    this.open(names.at(-1) ?? examples[0].name);
    workspace.onChange((name) => this.#update(name));
  }

  // The current file's code, if it has any: see Editor.
  get whole() {
    return isCode(this.name) ? this.#views.get(this.name).whole : undefined;
  }

  has(name) {
    return this.#views.has(name);
  }

  // Opens a file, but behind the current one if the student may be typing there.
  offer(name) {
    const isTyping = byId("editor").contains(document.activeElement);
    if (!this.has(name)) this.#views.set(name, undefined);
    this.open(isTyping ? this.name : name);
  }

  open(name) {
    this.name = name;
    if (!this.#views.get(name)) this.#views.set(name, this.#newView(name));
    if (this.#views.size > maxTabs) {
      this.#forget([...this.#views.keys()].find((other) => other !== name));
    }
    const { dom } = this.#views.get(name);
    if (!dom.isConnected) byId("editor").append(dom);
    for (const view of this.#views.values()) {
      if (view) view.dom.hidden = view.dom !== dom;
    }
    byId("knit").hidden = !isReport(name);
    const tabs = byId("tabs");
    tabs.replaceChildren(...[...this.#views.keys()].map((x) => this.#tab(x)));
    tabs.scrollTop = tabs.querySelector("[aria-current=true]").offsetTop;
    writeSetting("open", [...this.#views.keys()].join("\n"));
    writeSetting("last", name);
  }

  focus() {
    this.#views.get(this.name).focus?.();
  }

  close(name) {
    this.#forget(name);
    const last = [...this.#views.keys()].at(-1) ?? "my-script.R";
    this.open(name === this.name ? last : this.name);
  }

  #forget(name) {
    this.#discardView(name);
    this.#views.delete(name);
  }

  #discardView(name) {
    this.#views.get(name)?.destroy?.();
    this.#views.get(name)?.dom.remove();
  }

  #tab(name) {
    const refocus = (action) => () => {
      action();
      byId("tabs").querySelector("[aria-current=true]").focus();
    };
    const show = button(
      name,
      refocus(() => this.open(name)),
    );
    show.ariaCurrent = String(name === this.name);
    const close = button(
      "×",
      refocus(() => this.close(name)),
      `Close ${name}`,
    );
    show.className = "name";
    close.className = "close";
    return element("li", {}, show, close);
  }

  #textOf(name) {
    const bytes = this.workspace.read(name);
    return bytes.length <= largestText ? decode(bytes) : undefined;
  }

  #newView(name) {
    if (hasPreview(name)) {
      const shown = preview(name, this.workspace.read(name));
      return { dom: element("div", { className: "preview" }, shown) };
    }
    const text = this.#textOf(name);
    if (text === undefined) {
      const isSmall = this.workspace.read(name).length <= largestText;
      if (isCode(name) && isSmall) this.onOtherEncoding(name);
      const textContent = /\.zip$/i.test(name)
        ? `To unpack this file, run unzip(${JSON.stringify(name)}, exdir = "unpacked").`
        : "The editor opens only UTF-8 text of up to 2 MB. You can download this file.";
      return { dom: element("p", { className: "preview", textContent }) };
    }
    return new Editor(name, text, {
      onChange: (typed) => this.workspace.write(name, encode(typed)),
      onRun: (code) => this.onRun(code, name),
    });
  }

  #update(name) {
    const view = this.#views.get(name);
    if (!this.has(name)) return;
    if (!this.workspace.read(name)) return this.close(name);
    const text = this.#textOf(name);
    if (view instanceof Editor && text !== undefined) view.text = text;
    else {
      this.#discardView(name);
      this.#views.set(name, undefined);
      this.open(this.name);
    }
  }
}
