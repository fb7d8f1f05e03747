// Tells whether a knitted page is older than its report. The page holds a
// checksum of the report, and of each file that the report names.

import { element } from "./dom.js";
import { folderOf, isReport, pageOf } from "./names.js";

const label = "chancegames-source";

// `files` maps names to bytes. The sum is 32-bit FNV-1a.
function checksum(report, files) {
  const text = new TextDecoder().decode(files.get(report));
  const isNamed = (name) => {
    const short = name.slice(folderOf(name).length);
    return text.includes(short) || text.includes(encodeURI(short));
  };
  let sum = 0x811c9dc5;
  for (const name of [...files.keys()].sort()) {
    if (name === pageOf(report) || (name !== report && !isNamed(name)))
      continue;
    for (const byte of files.get(name)) sum = Math.imul(sum ^ byte, 0x01000193);
  }
  return String(sum >>> 0);
}

export const stampOf = (report, files) =>
  element("meta", { name: label, content: checksum(report, files) });

export function isOutOfDate(workspace, page) {
  const files = workspace.ownFiles();
  const report = [...files.keys()].find(
    (x) => isReport(x) && pageOf(x) === page,
  );
  if (!report || !files.has(page)) return false;
  const start = new TextDecoder().decode(files.get(page).subarray(0, 1000));
  const stamped = start.match(`name="${label}" content="(\\d+)"`);
  return stamped !== null && stamped[1] !== checksum(report, files);
}
