// Keeps one R's working folder equal to the workspace. The workspace goes to R
// before each run, and R's changes come back while it runs.

import { sameBytes } from "./bytes.js";
import { freeName, isInHiddenFolder } from "./names.js";
import { isPastLimit, limit } from "./workspace.js";

export class Folder {
  // For each name, the bytes on which R and the workspace last agreed.
  #agreed = new Map();
  // R's files now. Each has a `size`, and a `buffer` that may be longer.
  #files = new Map();
  #changed = new Set();
  // Each file that R has changed in this run, and its bytes before the run.
  #earlier = new Map();
  #timer;

  // `listener` has created(name) and warn(text).
  constructor(workspace, listener) {
    this.workspace = workspace;
    this.listener = listener;
  }

  // R reports these writes too, which is how #files learns of them.
  async send(session) {
    this.save();
    this.#earlier.clear();
    const files = this.workspace.ownFiles();
    for (const name of this.#agreed.keys()) {
      if (files.has(name)) continue;
      await session.deleteFile(name);
      this.#agreed.delete(name);
    }
    for (const [name, bytes] of files) {
      if (bytes === this.#agreed.get(name)) continue;
      await session.writeFile(name, bytes);
      this.#agreed.set(name, bytes);
    }
  }

  // Takes a change, as worker.js describes it. `byR` is false during send().
  receive(name, { at, bytes, size }, byR) {
    if (isInHiddenFolder(name)) return;
    if (bytes) {
      const end = Math.max(this.#files.get(name)?.size ?? 0, at + bytes.length);
      this.#resize(name, end).buffer.set(bytes, at);
    } else if (size === undefined) this.#files.delete(name);
    else this.#resize(name, size);
    if (!byR) return;
    if (!this.#earlier.has(name))
      this.#earlier.set(name, this.#agreed.get(name));
    this.#changed.add(name);
    this.#timer ??= setTimeout(() => this.save(), 300);
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const name of this.#changed) {
      const file = this.#files.get(name);
      this.#saveFile(name, file?.buffer.slice(0, file.size));
    }
    this.#changed.clear();
  }

  // For a run that was cut short. R may not have finished any file that it
  // changed, so this names them, and keeps what they held before.
  rescue() {
    this.save();
    const { workspace } = this;
    for (const [name, earlier] of this.#earlier) {
      const bytes = workspace.readOwn(name);
      if (sameBytes(bytes, earlier)) continue;
      const start = bytes?.subarray(0, earlier?.length);
      const isLost = earlier && !sameBytes(start, earlier);
      const copy = freeName(name, (other) => workspace.read(other));
      const isKept = isLost && workspace.hasRoom(copy, earlier.length);
      if (isKept) workspace.write(copy, earlier);
      this.listener.warn(
        `R may not have finished writing ${name}.${isKept ? ` What it held before this run is in ${copy}.` : ""}`,
      );
    }
  }

  #resize(name, size) {
    const file = this.#files.get(name) ?? { buffer: new Uint8Array(), size: 0 };
    const others = [...this.#files.values()].filter((other) => other !== file);
    if (isPastLimit([size, ...others.map((other) => other.size)])) {
      this.#changed.delete(name);
      throw new Error(`R could not finish writing ${name}. ${limit}`);
    }
    if (size > file.buffer.length) {
      const old = file.buffer;
      file.buffer = new Uint8Array(Math.max(size, 2 * old.length));
      file.buffer.set(old);
    }
    file.buffer.fill(0, size, file.size);
    file.size = size;
    this.#files.set(name, file);
    return file;
  }

  // If the student changed the file during the run, both versions are kept.
  #saveFile(name, bytes) {
    const { workspace } = this;
    const agreed = this.#agreed.get(name);
    const current = workspace.readOwn(name);
    if (sameBytes(bytes, agreed)) return;
    if (bytes) this.#agreed.set(name, bytes);
    else this.#agreed.delete(name);
    if (current && !sameBytes(current, agreed)) {
      if (!bytes) return;
      const copy = freeName(name, (other) => workspace.read(other));
      workspace.write(copy, current);
      this.listener.warn(
        `R wrote ${name} while you were changing it. Your version is ${copy}.`,
      );
    }
    workspace.write(name, bytes);
    if (bytes && !current) this.listener.created(name);
  }
}
