// The editor of one text file: CodeMirror, with R's syntax.

import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { r } from "@codemirror/legacy-modes/mode/r";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { codeOf, findChunks } from "./chunks.js";
import { element } from "./dom.js";
import { reportExtensions } from "./editor-report.js";
import { isReport, isScript } from "./names.js";

export class Editor {
  #view;
  #isReport;
  #onRun;

  constructor(name, text, { onChange, onRun }) {
    this.#isReport = isReport(name);
    this.#onRun = onRun;
    const run = () => {
      this.#runHere();
      return true;
    };
    const isTyped = (change) => !change.isUserEvent("elsewhere");
    this.#view = new EditorView({
      doc: text,
      extensions: [
        basicSetup,
        keymap.of([indentWithTab]),
        isScript(name) ? StreamLanguage.define(r) : [],
        this.#isReport ? reportExtensions((at) => this.#runChunk(at)) : [],
        isScript(name) || this.#isReport
          ? Prec.high(keymap.of([{ key: "Mod-Enter", run }]))
          : [],
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": `The text of ${name}`,
          "aria-description": "To leave, press Escape and then Tab.",
        }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && transactions.some(isTyped)) onChange(this.text);
        }),
      ],
    });
    // CodeMirror rewrites its own element's attributes, so this one is for others.
    this.dom = element("div", {}, this.#view.dom);
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  // For a change that was made elsewhere. Undo takes it back.
  set text(text) {
    if (text === this.text) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, userEvent: "elsewhere" });
  }

  // All the `code` that the file would run. For a report, that is a list of its
  // chunks, and R needs their `headers` to choose among them.
  get whole() {
    const { text } = this;
    if (!this.#isReport) return { code: text };
    const chunks = findChunks(text);
    if (chunks.length === 0) return { code: "" };
    return {
      code: chunks.map((chunk) => codeOf(text, [chunk])),
      headers: chunks.map(({ header }) => header),
    };
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  // Empty lines go before a selection, so that an error gives the file's own line.
  #runHere() {
    const { state } = this.#view;
    const { from, to } = state.selection.main;
    const [top, bottom] = [from, to].map((at) => state.doc.lineAt(at).number);
    const selected = "\n".repeat(top - 1) + state.sliceDoc(from, to);
    const chunks = this.#isReport ? this.#chunksIn(top, bottom) : [];
    if (from === to && this.#isReport) this.#runChunk(from);
    else if (from === to) this.#onRun(this.text);
    else this.#onRun(chunks.length > 0 ? codeOf(selected, chunks) : selected);
  }

  #runChunk(position) {
    const n = this.#view.state.doc.lineAt(position).number;
    const here = this.#chunksIn(n, n);
    if (here.length > 0) this.#onRun(codeOf(this.text, here));
  }

  // The chunks that have any of the lines from `top` to `bottom`.
  #chunksIn(top, bottom) {
    return findChunks(this.text).filter(
      ({ first, last }) => first <= bottom && top <= last,
    );
  }
}
