// The list of the student's own files, and its buttons.

import { formatSize } from "./bytes.js";
import { button, byId, element } from "./dom.js";
import * as actions from "./file-actions.js";
import { isOutOfDate } from "./freshness.js";
import { isCode } from "./names.js";
import { isBuiltIn } from "./workspace.js";

export class FileList {
  #dialog = byId("files");
  #unticked = new Set();

  constructor(workspace, openFiles) {
    this.workspace = workspace;
    this.openFiles = openFiles;
    byId("show-files").onclick = () => {
      this.#draw();
      this.#dialog.showModal();
    };
    byId("hide-files").onclick = () => this.#dialog.close();
    byId("new").onclick = () => this.#open(actions.createFile(workspace));
    byId("choose").onclick = () => byId("upload").click();
    byId("upload").onchange = ({ target }) => this.#upload(target);
    byId("zip").onclick = () => {
      const ticked = workspace.ownNames().filter((x) => !this.#unticked.has(x));
      actions.downloadZip(workspace, ticked);
    };
    workspace.onChange(() => this.#dialog.open && this.#draw());
  }

  #open(name) {
    if (!name) return;
    this.openFiles.open(name);
    this.#dialog.close();
    this.openFiles.focus();
  }

  async #upload(input) {
    for (const file of input.files) {
      const isThere = await actions.uploadFile(this.workspace, file);
      if (isThere && isCode(file.name)) this.openFiles.open(file.name);
    }
    input.value = "";
  }

  #rename(old) {
    const wasOpen = this.openFiles.has(old);
    const name = actions.renameFile(this.workspace, old);
    if (name && wasOpen) this.openFiles.open(name);
  }

  #draw() {
    const list = byId("own-files");
    const focused =
      list.contains(document.activeElement) && document.activeElement;
    list.replaceChildren(...this.workspace.ownNames().map((x) => this.#row(x)));
    if (!focused) return;
    const isSame = ({ ariaLabel }) => ariaLabel === focused.ariaLabel;
    (
      [...list.querySelectorAll("[aria-label]")].find(isSame) ?? byId("new")
    ).focus();
  }

  #row(name) {
    const { workspace } = this;
    const action = (verb, act) => button(verb, act, `${verb} ${name}`);
    const tick = element("input", {
      type: "checkbox",
      ariaLabel: `Put ${name} in the zip`,
      checked: !this.#unticked.has(name),
      onchange: () => this.#unticked[tick.checked ? "delete" : "add"](name),
    });
    const open = button(name, () => this.#open(name), `Open ${name}`);
    open.className = "name";
    return element(
      "li",
      { className: "file" },
      element(
        "div",
        {},
        tick,
        open,
        element(
          "small",
          {},
          formatSize(workspace.read(name).length),
          isOutOfDate(workspace, name) ? ", out of date" : "",
        ),
      ),
      action("Download", () => actions.downloadFile(workspace, name)),
      action("Rename", () => this.#rename(name)),
      action(isBuiltIn(name) ? "Reset" : "Delete", () =>
        actions.deleteFile(workspace, name),
      ),
    );
  }
}
