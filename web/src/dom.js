// Small helpers for the page.

export const byId = (id) => document.getElementById(id);

export const element = (tag, properties) =>
  Object.assign(document.createElement(tag), properties);

export const button = (textContent, onclick) =>
  element("button", { type: "button", textContent, onclick });

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
