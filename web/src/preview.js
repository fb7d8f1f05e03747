// Shows a file that the editor does not open.

import { element } from "./dom.js";

const types = {
  gif: "image/gif",
  htm: "text/html",
  html: "text/html",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  png: "image/png",
  svg: "image/svg+xml",
  webp: "image/webp",
};

const typeOf = (name) => types[name.split(".").pop().toLowerCase()];

export const hasPreview = (name) => typeof typeOf(name) === "string";

// A page is shown in a sandbox, so that it cannot run scripts or reach the files.
export function preview(name, bytes) {
  const isPage = typeOf(name) === "text/html";
  const type = typeOf(name) + (isPage ? ";charset=utf-8" : "");
  const src = URL.createObjectURL(new Blob([bytes], { type }));
  if (isPage) return element("iframe", { sandbox: "", title: name, src });
  return element("img", {
    alt: name,
    src,
    onload: () => URL.revokeObjectURL(src),
  });
}
