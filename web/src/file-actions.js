// What a student can do to files. Nothing is replaced or deleted without asking.

import { zipSync } from "fflate";
import { formatSize, sameBytes } from "./bytes.js";
import { download } from "./dom.js";
import { isOutOfDate } from "./freshness.js";
import { nameProblem } from "./names.js";
import { isBuiltIn, limit } from "./workspace.js";

// Asks until the name is a good one, or the student gives up.
function askName(workspace, question, suggestion) {
  let problem = "";
  let name = suggestion;
  do {
    name = prompt(`${problem}\n${question}`.trim(), name)?.trim();
    if (!name || name === suggestion) return undefined;
    problem = nameProblem(name, workspace.ownNames());
  } while (problem);
  return name;
}

// This and the next return the new name, if there is one.
export function createFile(workspace) {
  const question =
    "Name the new file. End with .R for a script, or .Rmd for a report.";
  const name = askName(workspace, question, "");
  if (name && !workspace.hasRoom(name, 0)) return alert(limit);
  if (name) workspace.write(name, new Uint8Array());
  return name;
}

export function renameFile(workspace, old) {
  const name = askName(workspace, `Give ${old} a new name.`, old);
  if (name) {
    workspace.write(name, workspace.read(old));
    workspace.write(old, undefined);
  }
  return name;
}

export function deleteFile(workspace, name) {
  const question = isBuiltIn(name)
    ? `Lose your changes to ${name}?`
    : `Delete ${name}? You cannot undo this.`;
  if (confirm(question)) workspace.write(name, undefined);
}

// Returns whether the workspace now has the file.
export async function uploadFile(workspace, file) {
  const { name, size } = file;
  const others = workspace.ownNames().filter((other) => other !== name);
  const problem = workspace.hasRoom(name, size)
    ? nameProblem(name, others)
    : `It has ${formatSize(size)}. ${limit}`;
  try {
    if (problem) throw new Error(problem);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isNew = sameBytes(workspace.readOwn(name) ?? bytes, bytes);
    if (!isNew && !confirm(`Replace the file ${name} on this page?`))
      return false;
    workspace.write(name, bytes);
    return true;
  } catch (error) {
    alert(`${name} was not uploaded. ${error.message}`);
    return false;
  }
}

// Whether to go on with a download that may hold a page from an earlier knit.
const confirmPages = (workspace, names) =>
  names
    .filter((name) => isOutOfDate(workspace, name))
    .every((name) =>
      confirm(
        `${name} is out of date, because you have changed your work since it was knitted. To hand it in, press Cancel and knit again. Download it anyway?`,
      ),
    );

export function downloadFile(workspace, name, bytes = workspace.read(name)) {
  if (confirmPages(workspace, [name])) download(name, bytes);
}

export function downloadZip(workspace, names) {
  if (names.length === 0)
    return alert("Tick the files that you want in the zip.");
  if (!confirmPages(workspace, names)) return;
  const files = names.map((name) => [name, workspace.read(name)]);
  download("my-files.zip", zipSync(Object.fromEntries(files)));
}
