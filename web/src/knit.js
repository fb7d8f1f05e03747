// Knits a report: a new copy of R runs its chunks, and pandoc makes the page. So a
// report cannot depend on the variables in the console, as in RStudio and when
// the report is marked.

import { stampOf } from "./freshness.js";
import { finishPage } from "./knitted.js";
import { folderOf, isCode, pageOf } from "./names.js";
import { convert } from "./pandoc.js";
import { setStatus } from "./status.js";
import { limit } from "./workspace.js";

// Pandoc itself reads only the files for citations.
function citationFiles(workspace, report) {
  const folder = folderOf(report);
  return Object.fromEntries(
    [...workspace.ownFiles()]
      .filter(
        ([name]) => folderOf(name) === folder && /\.(bib|csl)$/i.test(name),
      )
      .map(([name, bytes]) => [name.slice(folder.length), new Blob([bytes])]),
  );
}

// `session` has started. Writes the page and returns its warnings, or returns
// undefined if R met an error.
export async function knitPage(report, session, tools, workspace, signal) {
  // The student may go on typing, and the page then shows the code as it is now.
  const code = [...workspace.ownFiles()].filter(([name]) => isCode(name));
  await session.mount("knit", tools.library);
  if (!(await session.run(".knit(name)", { name: report }))) return undefined;
  setStatus("Writing the page");
  const input = report.slice(folderOf(report).length);
  const options = JSON.parse(await session.readText("/tmp/options.json"));
  const files = citationFiles(workspace, report);
  files[input] = await session.readText("/tmp/knitted.md");
  const job = { options: { ...options, "input-files": [input] }, files };
  const html = await convert(tools.pandoc, job, signal);
  const stamp = stampOf(report, new Map([...workspace.ownFiles(), ...code]));
  const { bytes, warnings } = finishPage(html, report, workspace, stamp);
  if (!workspace.hasRoom(pageOf(report), bytes.length)) throw new Error(limit);
  workspace.write(pageOf(report), bytes);
  return warnings;
}
