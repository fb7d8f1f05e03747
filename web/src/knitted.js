// Finishes a page that R has knitted, so that it needs nothing outside itself.

import temml from "temml";
import { encode } from "./bytes.js";

// R leaves a formula as TeX, in \( \) or $$ $$. Browsers can show MathML.
const formula = /(\\\(.+?\\\)|\$\$.+?\$\$)/s;

function typeset(page) {
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (text.parentElement.closest("pre, code, script, style")) continue;
    const pieces = text.data.split(formula).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const span = page.createElement("span");
      const displayMode = piece.startsWith("$$");
      span.innerHTML = temml.renderToString(piece.slice(2, -2), {
        displayMode,
      });
      return span;
    });
    text.replaceWith(...pieces);
  }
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
  return [...page.querySelectorAll('img:not([src^="data:"])')].map(
    (image) =>
      `The report lacks the image ${image.getAttribute("src")}. Upload it under Files, check its name, and knit again.`,
  );
}
