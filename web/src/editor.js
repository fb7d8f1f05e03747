// The code editor: CodeMirror, with R's syntax.

import { StreamLanguage } from "@codemirror/language";
import { r } from "@codemirror/legacy-modes/mode/r";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  #view;

  constructor(parent, { onChange, onRun }) {
    const run = () => {
      onRun(this.#selection() || this.text);
      return true;
    };
    this.options = {
      parent,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run }]),
        basicSetup,
        StreamLanguage.define(r),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "R script" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(this.text);
        }),
      ],
    };
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  // Starts a new history too, so that Undo cannot bring in another script.
  open(text) {
    this.#view?.destroy();
    this.#view = new EditorView({ ...this.options, doc: text });
  }

  #selection() {
    const { from, to } = this.#view.state.selection.main;
    return this.#view.state.sliceDoc(from, to);
  }
}
