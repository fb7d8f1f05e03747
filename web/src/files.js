// A copy of the files in R's working folder. It lets the student download them,
// and lets them outlast a restart of R.

import { button, byId, download, element } from "./dom.js";

export class Files {
  #copies = new Map();
  #scripts = new Map();

  add(name, bytes) {
    this.#copies.set(name, { bytes, stamp: undefined });
    this.#show();
  }

  // Marks every file as missing from R.
  forgetSession() {
    for (const copy of this.#copies.values()) copy.stamp = undefined;
    this.#scripts.clear();
  }

  // Before a run. The scripts go too, so that one can source() another.
  async send(session, scripts) {
    for (const [name, { bytes, stamp }] of this.#copies) {
      if (!stamp) await session.writeFile(name, bytes);
    }
    for (const [name, text] of scripts) {
      if (this.#scripts.get(name) === text) continue;
      await session.writeFile(name, new TextEncoder().encode(text));
      this.#scripts.set(name, text);
    }
  }

  // After a run. A script is listed only if R has changed it.
  async receive(session) {
    const copies = new Map();
    for (const [name, stamp] of await session.listFiles()) {
      const old = this.#copies.get(name);
      const bytes =
        old?.stamp === stamp ? old.bytes : await session.readFile(name);
      const script = this.#scripts.get(name);
      if (script === undefined || script !== new TextDecoder().decode(bytes)) {
        copies.set(name, { bytes, stamp });
      }
    }
    this.#copies = copies;
    this.#show();
  }

  #show() {
    const items = [...this.#copies].map(([name, { bytes }]) => {
      const item = element("li");
      const save = () => download(name.split("/").pop(), new Blob([bytes]));
      item.append(button(`Download ${name}`, save));
      return item;
    });
    byId("files")
      .querySelector("ul")
      .replaceChildren(...items);
    byId("files").hidden = items.length === 0;
  }
}
