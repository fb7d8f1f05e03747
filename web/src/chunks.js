// The chunks of R code in a report.

export const opensChunk = /^[\t >]*```+\s*\{r[ ,}]/i;
export const closesChunk = /^[\t >]*```+\s*$/;

// Each has the numbers of its `first` and `last` lines, counted from 1. As in
// knitr, one that is not closed goes on to the next chunk, or to the end. `header`
// is its first line.
export function findChunks(text) {
  const chunks = [];
  let open;
  for (const [i, line] of text.split("\n").entries()) {
    if (opensChunk.test(line)) {
      open = { first: i + 1, header: line };
      chunks.push(open);
    }
    if (!open) continue;
    open.last = i + 1;
    if (closesChunk.test(line)) open = undefined;
  }
  return chunks;
}

// All other lines are left empty, so that an error gives the report's own line.
export function codeOf(text, chunks) {
  const isIn = (n) => chunks.some(({ first, last }) => first < n && n <= last);
  return text
    .split("\n")
    .map((line, i) => (isIn(i + 1) && !closesChunk.test(line) ? line : ""))
    .join("\n");
}
