// Keeps the workspace in the browser. This is format 2: an IndexedDB store of
// names and bytes. Format 1 had only scripts, as text in localStorage.

import { openDB } from "idb";
import { encode, sameBytes } from "./bytes.js";
import { freeName } from "./names.js";
import { Workspace } from "./workspace.js";

// Two copies of the page on one host keep their files apart.
export const prefix = `chancegames:${new URL(".", location.href).pathname}:`;

// Settings are only conveniences, so a browser that refuses them is no error.
export function readSetting(name) {
  try {
    return localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

export function writeSetting(name, text) {
  try {
    localStorage.setItem(prefix + name, text);
  } catch {}
}

function oldScripts() {
  const start = `${prefix}script:`;
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(start))
      .map(([key, text]) => ({ key, name: key.slice(start.length), text }));
  } catch {
    return [];
  }
}

async function readFiles() {
  const upgrade = (database) => database.createObjectStore("files");
  const database = await openDB(`${prefix}workspace`, 1, { upgrade });
  const { store } = database.transaction("files");
  const [names, bytes] = await Promise.all([
    store.getAllKeys(),
    store.getAll(),
  ]);
  return { database, files: names.map((name, i) => [name, bytes[i]]) };
}

export class Store {
  #database;
  #unsaved = new Set();
  #saving = Promise.resolve();
  #report;

  // Calls `report(state)` with "saved", "full" or "blocked".
  async open(report) {
    this.#report = report;
    const { database, files } = await readFiles().catch(() => ({}));
    this.#database = database;
    this.workspace = new Workspace(new Map(files));
    this.workspace.onChange((name) => {
      this.#unsaved.add(name);
      this.#saving = this.#saving.then(() => this.#save());
    });
    if (!database) report("blocked");
    await this.#moveOldScripts();
    return this.workspace;
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  // Nothing is saved after this.
  close() {
    this.#database?.close();
    this.#database = undefined;
  }

  // A file that fails is tried again at the next change. Each has a transaction
  // of its own, so that a large one cannot keep a script from being saved.
  async #save() {
    if (!this.#database) return;
    const { workspace } = this;
    const size = (name) => (workspace.read(name) ?? []).length;
    let state = "saved";
    for (const name of [...this.#unsaved].sort((a, b) => size(a) - size(b))) {
      const bytes = workspace.read(name);
      try {
        if (workspace.isOwn(name))
          await this.#database.put("files", bytes, name);
        else await this.#database.delete("files", name);
        if (workspace.read(name) === bytes) this.#unsaved.delete(name);
      } catch (error) {
        state = error.name === "QuotaExceededError" ? "full" : "blocked";
      }
    }
    this.#report(state);
  }

  // A script leaves format 1 only when it is safe in format 2.
  async #moveOldScripts() {
    const { workspace } = this;
    for (const { key, name, text } of oldScripts()) {
      const bytes = encode(text);
      const isTaken = (x) =>
        workspace.isOwn(x) && !sameBytes(workspace.read(x), bytes);
      const target = isTaken(name) ? freeName(name, isTaken) : name;
      workspace.write(target, bytes);
      await this.#saving;
      if (!this.#unsaved.has(target)) localStorage.removeItem(key);
    }
  }
}
