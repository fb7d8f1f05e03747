// Turns knitr's Markdown into a page, with pandoc itself.

// As rmarkdown asks, but with formulas that need no script.
const standard = {
  from: "markdown+autolink_bare_uris+tex_math_single_backslash",
  to: "html5",
  standalone: true,
  wrap: "none",
  "html-math-method": { method: "mathml" },
  variables: {
    mainfont: "system-ui, sans-serif",
    linestretch: "1.45",
    maxwidth: "50em",
    monobackgroundcolor: "#f4f6f9",
  },
};

// `program` has pandoc's `wasm` and the `script` of its worker. `job` has the
// report's own `options`, and the `files` to read.
export async function convert(program, job, signal) {
  const url = URL.createObjectURL(
    new Blob([program.script], { type: "text/javascript" }),
  );
  const worker = new Worker(url);
  const options = { ...standard, ...job.options };
  try {
    return await new Promise((resolve, reject) => {
      const fail = (text) => reject(new Error(`Pandoc says: ${text.trim()}`));
      signal.onabort = () => reject(signal.reason);
      worker.onerror = ({ message }) => fail(String(message));
      worker.onmessage = ({ data }) =>
        data.html ? resolve(data.html) : fail(data.error);
      worker.postMessage({ ...job, options, wasm: program.wasm });
    });
  } finally {
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}
