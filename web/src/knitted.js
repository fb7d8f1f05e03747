// Finishes a page that R has knitted, so that it needs nothing outside itself.

import temml from "temml";
import { encode } from "./bytes.js";

// Browsers can show MathML. See .mark_formulas() in r/markdown.R.
function typeset(page) {
  for (const span of page.querySelectorAll("span[data-tex]")) {
    const marked = decodeURIComponent(span.dataset.tex);
    const tex = marked.replace(/^(\$\$?|\\[[(])(.*?)(\$\$?|\\[\])])$/s, "$2");
    const displayMode = !/^(\$[^$]|\\\()/.test(marked);
    span.outerHTML = temml.renderToString(tex, { displayMode });
  }
}

function imageProblem(image) {
  const source = image.getAttribute("src") ?? "";
  if (source.startsWith("data:image/")) return [];
  if (source.startsWith("data:")) {
    return "The report cannot show one of its images. Save it as PNG, JPEG or SVG, not as PDF.";
  }
  return `The report lacks the image ${source}. Upload it under Files, check its name, and knit again.`;
}

// Returns a warning for each image that is not in the page.
export function finishPage(workspace, name) {
  const html = new TextDecoder().decode(workspace.read(name));
  const page = new DOMParser().parseFromString(html, "text/html");
  typeset(page);
  workspace.write(
    name,
    encode(`<!doctype html>\n${page.documentElement.outerHTML}\n`),
  );
  return [...page.images].flatMap(imageProblem);
}
