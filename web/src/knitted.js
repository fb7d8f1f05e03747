// Finishes a page that pandoc has made, so that it needs nothing outside itself.

import { base64, encode } from "./bytes.js";
import { besides } from "./names.js";
import { typeOf } from "./preview.js";

// Puts an image's file into the page. Returns a warning if that cannot be done.
function embed(image, report, workspace) {
  const source = image.getAttribute("src") ?? "";
  if (source.startsWith("data:image/")) return [];
  const name = besides(report, source);
  const bytes = workspace.read(name);
  if (bytes && typeOf(name)?.startsWith("image/")) {
    image.setAttribute("src", `data:${typeOf(name)};base64,${base64(bytes)}`);
    return [];
  }
  return bytes || source.startsWith("data:")
    ? "The report cannot show one of its images. Save it as PNG, JPEG or SVG, not as PDF."
    : `The report lacks the image ${name ?? source}. Upload it under Files, check its name, and knit again.`;
}

// In "run$turns and run$winner", pandoc takes what is between the dollar signs to
// be a formula, as it does on any computer.
function doubtFormula({ previousSibling, nextSibling }) {
  const name = previousSibling?.data?.match(/[\w.]+$/)?.[0];
  if (!name || !/^[a-z]/i.test(nextSibling?.data ?? "")) return [];
  return `The text after ${name}$ became a formula, because its paragraph has another $. Put code between backticks, as in \`run$turns\`, and knit again.`;
}

// Returns the page's `bytes`, and `warnings` of what it does not show as written.
// `stamp` is an element for its head.
export function finishPage(html, report, workspace, stamp) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // Pandoc gives a PDF or a video a tag of its own.
  const images = [...page.querySelectorAll("img, embed, video, audio")];
  const warnings = [
    ...images.flatMap((image) => embed(image, report, workspace)),
    ...[...page.querySelectorAll("math, span.math")].flatMap(doubtFormula),
  ];
  page.head.querySelector("meta[charset]").after(stamp);
  const bytes = encode(`<!doctype html>\n${page.documentElement.outerHTML}\n`);
  return { bytes, warnings };
}
