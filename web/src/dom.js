// Small helpers for the page.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (textContent, onclick, ariaLabel = null) =>
  element("button", { type: "button", textContent, onclick, ariaLabel });

// Unlike `disabled`, this leaves the keyboard's focus where it is.
export function setEnabled(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

export function download(name, contents) {
  const type = "application/octet-stream";
  const href = URL.createObjectURL(new Blob([contents], { type }));
  element("a", { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
