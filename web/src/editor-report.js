// How the editor shows a report: R's colours inside chunks, and a button on each.

import { StreamLanguage } from "@codemirror/language";
import { r } from "@codemirror/legacy-modes/mode/r";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { closesChunk, findChunks, opensChunk } from "./chunks.js";
import { button } from "./dom.js";

const language = StreamLanguage.define({
  startState: () => ({ code: null }),
  copyState: ({ code }) => ({ code: code && { ...code } }),
  token(stream, state) {
    const fence = state.code ? closesChunk : opensChunk;
    if (stream.sol() && fence.test(stream.string)) {
      state.code = state.code ? null : r.startState(2);
      stream.skipToEnd();
      return "meta";
    }
    if (state.code) return r.token(stream, state.code);
    stream.skipToEnd();
    return /^#+ /.test(stream.string) ? "strong" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

class RunButton extends WidgetType {
  constructor(onRun) {
    super();
    this.onRun = onRun;
  }

  toDOM(view) {
    const run = button("Run chunk", () => this.onRun(view.posAtDOM(run)));
    run.className = "run-chunk";
    return run;
  }
}

// Calls `onRun(position)` with a position in the chunk whose button is pressed.
export function reportExtensions(onRun) {
  const shaded = Decoration.line({ class: "chunk" });
  const runButton = Decoration.widget({
    widget: new RunButton(onRun),
    side: 1,
  });
  const decorate = ({ doc }) => {
    const marks = [];
    for (const { first, last } of findChunks(doc.toString())) {
      marks.push(runButton.range(doc.line(first).to));
      for (let n = first; n <= last; n++)
        marks.push(shaded.range(doc.line(n).from));
    }
    return Decoration.set(marks, true);
  };
  return [language, EditorView.decorations.compute(["doc"], decorate)];
}
