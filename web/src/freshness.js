// Tells whether a knitted page is older than its report. The page holds a
// checksum of the report, and of each file that it or its scripts name.

import { element } from "./dom.js";
import { folderOf, isCode, isReport, pageOf } from "./names.js";

const label = "chancegames-source";

// `files` maps names to bytes. The sum is 32-bit FNV-1a.
function checksum(report, files) {
  // A Set's loop also visits what is added during it.
  const used = new Set([report]);
  for (const user of used) {
    const text = isCode(user) ? new TextDecoder().decode(files.get(user)) : "";
    for (const name of files.keys()) {
      const short = name.slice(folderOf(name).length);
      if (text.includes(short) || text.includes(encodeURI(short)))
        used.add(name);
    }
  }
  used.delete(pageOf(report));
  let sum = 0x811c9dc5;
  for (const name of [...used].sort()) {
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
