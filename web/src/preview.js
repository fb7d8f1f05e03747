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

export const typeOf = (name) => types[name.split(".").pop().toLowerCase()];

export const hasPreview = (name) => typeof typeOf(name) === "string";

// A page is shown in a sandbox, so that it cannot run scripts or reach the files.
// The <base> keeps the links in its contents inside the frame.
export function preview(name, bytes) {
  const type = typeOf(name);
  if (type === "text/html") {
    const srcdoc = `<base href="about:srcdoc">${new TextDecoder().decode(bytes)}`;
    return element("iframe", { sandbox: "", title: name, srcdoc });
  }
  const src = URL.createObjectURL(new Blob([bytes], { type }));
  return element("img", {
    alt: name,
    src,
    onload: () => URL.revokeObjectURL(src),
  });
}
