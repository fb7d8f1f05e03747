// Joins the parts of the page, and tracks whether R is starting, ready or running.

import { byId } from "./dom.js";
import { Files } from "./files.js";
import { Output } from "./output.js";
import { downloadRuntime } from "./runtime.js";
import { ScriptPane } from "./script-pane.js";
import { Session } from "./session.js";

const stopped = new Error("You stopped the run.");
const output = new Output();
const files = new Files();
const scripts = new ScriptPane(run);
let runtime;
let session;

function setState(state, text) {
  output.flush();
  document.body.dataset.state = state;
  byId("status").textContent = text;
  byId("run").disabled = state !== "ready";
  byId("stop").disabled = state !== "running";
  byId("open").disabled = state === "running";
  byId("loading").hidden = state === "ready" || state === "failed";
  byId("loading").removeAttribute("value");
}

function showDownload(done, total) {
  const megabytes = (bytes) => Math.round(bytes / 1e6);
  byId("status").textContent =
    `Downloading R: ${megabytes(done)} of ${megabytes(total)} MB`;
  byId("loading").value = done / total;
}

async function start() {
  try {
    setState("starting", "Downloading R");
    if (
      !(
        window.WebAssembly &&
        window.OffscreenCanvas &&
        window.DecompressionStream
      )
    ) {
      throw new Error("This browser is too old. Update it, or use another.");
    }
    runtime ??= await downloadRuntime(showDownload);
    setState("starting", "Starting R");
    files.forgetSession();
    session = new Session(runtime, {
      write: (kind, text) => output.write(kind, text),
      draw: (layer) => output.draw(layer),
      progress: (text) => {
        byId("status").textContent = text || "Running";
      },
    });
    await session.start();
    setState("ready", "R is ready");
  } catch (error) {
    output.write(
      "error",
      `R could not start. Reload the page to try again.\n${error.message}`,
    );
    setState("failed", "R could not start");
  }
}

// How many characters fit across the output, within what R's tables need.
function outputWidth() {
  return Math.max(
    60,
    Math.min(100, Math.floor(byId("output").clientWidth / 8.2) - 6),
  );
}

async function run(code) {
  if (document.body.dataset.state !== "ready") return;
  setState("running", "Running");
  byId("output-pane").scrollIntoView({ block: "nearest" });
  try {
    await files.send(session, scripts.all());
    await session.run(code, outputWidth());
    await files.receive(session);
    setState("ready", "R is ready");
  } catch (error) {
    session.close(error);
    const cause =
      error === stopped
        ? error.message
        : `R stopped unexpectedly (${error.message}).`;
    output.write(
      "warning",
      `${cause} R is restarting, so your variables are gone.`,
    );
    await start();
  }
}

async function openFiles(input) {
  for (const file of input.files) {
    if (/\.r$/i.test(file.name)) scripts.add(file.name, await file.text());
    else files.add(file.name, new Uint8Array(await file.arrayBuffer()));
  }
  input.value = "";
}

byId("run").onclick = () => {
  output.clear();
  run(scripts.editor.text);
};
byId("stop").onclick = () => session.close(stopped);
byId("open").onclick = () => byId("upload").click();
byId("upload").onchange = ({ target }) => openFiles(target);
byId("console").onsubmit = (event) => {
  event.preventDefault();
  if (document.body.dataset.state !== "ready") return;
  run(byId("command").value);
  byId("command").value = "";
};
start();
