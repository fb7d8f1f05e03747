// The line under the output. The up and down arrows bring back earlier lines.

import { byId } from "./dom.js";
import { currentState } from "./status.js";

export function setUpConsole(onRun) {
  const input = byId("command");
  // The last entry is the line that is being typed.
  const history = [""];
  let place = 0;

  byId("console").onsubmit = (event) => {
    event.preventDefault();
    const line = input.value;
    if (currentState() !== "ready" || !line.trim()) return;
    history.pop();
    if (history.at(-1) !== line) history.push(line);
    place = history.push("") - 1;
    input.value = "";
    onRun(line);
  };

  input.onkeydown = (event) => {
    const next = place + { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!(next in history)) return;
    event.preventDefault();
    if (place === history.length - 1) history[place] = input.value;
    place = next;
    input.value = history[place];
  };
}
