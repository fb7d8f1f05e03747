// The examples and the student's scripts, with their edits kept in the browser.

import examples from "built:examples";

// Two copies of the page on one host keep their scripts apart.
const prefix = `chancegames:${new URL(".", location.href).pathname}:`;
const lastKey = `${prefix}last`;
const scriptKey = (name) => `${prefix}script:${name}`;

const originals = new Map([
  ["my-script.R", { title: "My script", text: "library(chancegames)\n\n" }],
  ...examples.map((example) => [example.name, example]),
]);

// Edits that the browser refused to store, because it is full or set not to.
const unsaved = new Map();

function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

const entries = () => ({ ...stored(), ...Object.fromEntries(unsaved) });

export const isBuiltIn = (name) => originals.has(name);
export const isUnsaved = (name) => Boolean(unsaved.get(scriptKey(name)));
export const title = (name) => originals.get(name)?.title ?? name;
export const read = (name) =>
  entries()[scriptKey(name)] ?? originals.get(name)?.text;
export const write = (name, text) => store(scriptKey(name), text);
export const discard = (name) => store(scriptKey(name), null);
export const remember = (name) => store(lastKey, name);

export function names() {
  const own = Object.entries(entries())
    .filter(([key, text]) => key.startsWith(scriptKey("")) && text !== null)
    .map(([key]) => key.slice(scriptKey("").length));
  return [...new Set([...originals.keys(), ...own.sort()])];
}

export function lastOpened() {
  const name = entries()[lastKey];
  return names().includes(name) ? name : examples[0].name;
}

// Calls `listener(name)` when another tab changes a script.
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(scriptKey("")))
      listener(key.slice(scriptKey("").length));
  });
}
