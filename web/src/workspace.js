// The one set of files, which the editor, the list of files and R all share.
// The editor also has the examples and a blank script. One of those becomes a file
// when it is changed, and deleting that file brings back the original.

import examples from "built:examples";
import { encode, sameBytes } from "./bytes.js";

const blank = { name: "my-script.R", text: "library(chancegames)\n\n" };
const originals = new Map(
  [blank, ...examples].map(({ name, text }) => [name, encode(text)]),
);

export const limit = "The page holds at most 1,000 files, and 100 MB in all.";
export const isPastLimit = (sizes) =>
  sizes.length > 1000 || sizes.reduce((sum, size) => sum + size, 0) > 100e6;

export const isBuiltIn = (name) => originals.has(name);
export const isExample = (name) => isBuiltIn(name) && name !== blank.name;

export class Workspace {
  #own;
  #listeners = [];

  // `own` maps names to bytes, for all but the examples that have no changes.
  constructor(own) {
    this.#own = own;
  }

  // Calls `listener(name)` after a file is written or deleted.
  onChange(listener) {
    this.#listeners.push(listener);
  }

  ownNames() {
    return [...this.#own.keys()].sort();
  }

  isOwn(name) {
    return this.#own.has(name);
  }

  ownFiles() {
    return new Map(this.#own);
  }

  readOwn(name) {
    return this.#own.get(name);
  }

  read(name) {
    return this.#own.get(name) ?? originals.get(name);
  }

  hasRoom(name, size) {
    const others = this.ownNames().filter((other) => other !== name);
    return !isPastLimit([size, ...others.map((x) => this.read(x).length)]);
  }

  // With no `bytes`, this deletes the file.
  write(name, bytes) {
    if (sameBytes(bytes, this.read(name))) return;
    if (!bytes || sameBytes(bytes, originals.get(name))) this.#own.delete(name);
    else this.#own.set(name, bytes);
    for (const listener of this.#listeners) listener(name);
  }
}
