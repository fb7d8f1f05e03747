// The line under the output. It grows to hold lines that are pasted, or that
// Shift+Enter adds. The up and down arrows bring back earlier commands.

import { byId } from "./dom.js";
import { currentState } from "./status.js";

export function setUpConsole(onRun) {
  const input = byId("command");
  // The last entry is the command that is being typed.
  const history = [""];
  let place = 0;

  const fit = () => {
    input.rows = Math.min(input.value.split("\n").length, 6);
  };
  const show = (text) => {
    input.value = text;
    fit();
  };

  function submit() {
    const code = input.value;
    if (currentState() !== "ready" || !code.trim()) return;
    history.pop();
    if (history.at(-1) !== code) history.push(code);
    place = history.push("") - 1;
    show("");
    onRun(code);
  }

  // Within several lines, an arrow moves the caret until it has no further to go.
  function step({ key }) {
    const { value, selectionStart, selectionEnd } = input;
    if (key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n"))
      return -1;
    if (key === "ArrowDown" && !value.slice(selectionEnd).includes("\n"))
      return 1;
  }

  input.oninput = fit;
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      return submit();
    }
    const next = place + step(event);
    if (!(next in history)) return;
    event.preventDefault();
    if (place === history.length - 1) history[place] = input.value;
    place = next;
    show(history[place]);
  };
}
