// Runs pandoc away from the page, so that the page still answers and Stop works.

import { createPandocInstance } from "pandoc-wasm/core";

self.onmessage = async ({ data: { wasm, options, files } }) => {
  try {
    const pandoc = await createPandocInstance(await wasm.arrayBuffer());
    const { stdout, stderr } = await pandoc.convert(options, null, files);
    postMessage(stdout ? { html: stdout } : { error: stderr });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
