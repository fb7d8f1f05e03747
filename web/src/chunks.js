// The chunks of R code in a report.

export const opensChunk = /^[\t >]*```+\s*\{r[ ,}]/i;
export const closesChunk = /^[\t >]*```+\s*$/;

// Each has the numbers of its two fences' lines, counted from 1. `isOff` is true
// if its options say eval = FALSE.
export function findChunks(text) {
  const chunks = [];
  let open;
  for (const [i, line] of text.split("\n").entries()) {
    if (!open && opensChunk.test(line)) open = { first: i + 1, isOff: false };
    if (!open) continue;
    const isOptions = open.first === i + 1 || line.startsWith("#|");
    if (isOptions && /\beval\s*[=:]\s*(F|FALSE|false)\b/.test(line))
      open.isOff = true;
    if (closesChunk.test(line)) {
      chunks.push({ ...open, last: i + 1 });
      open = undefined;
    }
  }
  return chunks;
}

// All other lines are left empty, so that an error gives the report's own line.
export function codeOf(text, chunks) {
  const isCode = (n) => chunks.some(({ first, last }) => first < n && n < last);
  return text
    .split("\n")
    .map((line, i) => (isCode(i + 1) ? line : ""))
    .join("\n");
}
