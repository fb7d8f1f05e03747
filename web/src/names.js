// The names of files. A name may have folders in it, as in "data/board.csv".

export const isScript = (name) => /\.r$/i.test(name);
export const isReport = (name) => /\.rmd$/i.test(name);
export const isCode = (name) => isScript(name) || isReport(name);

export const pageOf = (report) => report.replace(/rmd$/i, "html");

// The start of a name, up to its last slash.
export const folderOf = (name) => name.slice(0, name.lastIndexOf("/") + 1);

// The name that a link in the file `from` leads to, if it is not on the web.
export function besides(from, link) {
  const folder = folderOf(from).split("/").map(encodeURIComponent).join("/");
  try {
    const { host, pathname } = new URL(link, `https://files/${folder}`);
    if (host === "files") return decodeURIComponent(pathname).slice(1);
  } catch {}
}

// R keeps its caches in folders whose names begin with a dot.
export const isInHiddenFolder = (name) => /(^|\/)\.[^/]*\//.test(name);

// Why a new file cannot have `name` beside the `others`, if it cannot.
export function nameProblem(name, others) {
  const parts = name.split("/");
  if (/[\\:*?"<>|\p{Cc}]/u.test(name)) {
    return 'A name cannot have any of these: \\ : * ? " < > |';
  }
  if (parts.some((part) => /^\.*$/.test(part.trim()))) {
    return "A file or folder needs a name that is more than dots.";
  }
  if (isInHiddenFolder(name)) return "A folder's name cannot begin with a dot.";
  if (name.length > 200) return "A name can have at most 200 characters.";
  const overlaps = (a, b) => `${a}/`.startsWith(`${b}/`);
  const taken = others.find((x) => overlaps(x, name) || overlaps(name, x));
  return taken && `There is already a file called ${taken}.`;
}

// "a.R" becomes "a (2).R", or the first such name that is not taken.
export function freeName(name, isTaken) {
  for (let n = 2; ; n++) {
    const numbered = name.replace(/(\.[^./]*)?$/, ` (${n})$1`);
    if (!isTaken(numbered)) return numbered;
  }
}
