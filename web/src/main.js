// Joins the parts of the page.

import examples from "built:examples";
import { setUpConsole } from "./console.js";
import { byId } from "./dom.js";
import { downloadFile, downloadZip } from "./file-actions.js";
import { FileList } from "./file-list.js";
import { claimFiles } from "./one-tab.js";
import { OpenFiles } from "./open-files.js";
import { Output } from "./output.js";
import { Runner } from "./runner.js";
import { currentState } from "./status.js";
import { Store } from "./storage.js";

const storageNotices = {
  saved: "",
  full: "This browser's storage is full, so your latest work is not kept. Delete large files, or download your work before you leave.",
  blocked:
    "This browser does not let the page keep your files. Download them before you leave.",
};

function showStorage(state) {
  const text = storageNotices[state];
  // A screen reader would read the notice again each time that it was written.
  if (byId("unsaved").textContent !== text) byId("unsaved").textContent = text;
}

async function main() {
  const store = new Store();
  let runner;
  const isOnlyTab = await claimFiles(() => {
    runner?.stop();
    store.close();
    // A run that is stopped can still change files, a moment later.
    const offerRescue = () => {
      byId("rescue").hidden = store.isSaved;
    };
    store.workspace?.onChange(offerRescue);
    offerRescue();
  });
  byId("one-tab").hidden = isOnlyTab || isSecureContext;
  const workspace = await store.open(showStorage);
  addEventListener("beforeunload", (event) => {
    if (!store.isSaved) event.preventDefault();
  });

  const output = new Output();
  runner = new Runner(workspace, output, (name) => files.offer(name));
  const files = new OpenFiles(workspace, {
    onRun: (code, name) => runner.run({ code }, name),
    onOtherEncoding: (name) => runner.saveAsUtf8(name),
  });
  new FileList(workspace, files);
  setUpConsole((code) => runner.run({ code }, ""));

  const afresh = (job) => () => {
    if (currentState() !== "ready") return;
    output.clear();
    job();
  };
  byId("run").onclick = afresh(() => {
    if (files.whole) runner.run(files.whole, files.name);
    else output.say("warning", "Run needs an .R or .Rmd file in the editor.");
  });
  byId("knit").onclick = afresh(() => runner.knit(files.name));
  byId("stop").onclick = () => runner.stop();
  byId("restart").onclick = () => runner.restart();
  byId("save-file").onclick = () => downloadFile(workspace, files.name);
  byId("rescue").onclick = () => downloadZip(workspace, workspace.ownNames());
  byId("examples").append(
    ...examples.map(({ name, title }) => new Option(title, name)),
  );
  byId("examples").onchange = ({ target }) => files.open(target.value);
  // Until then, the arrow keys go from one example to the next.
  byId("examples").onblur = ({ target }) => {
    target.value = "";
  };
  runner.start();
}

main();
