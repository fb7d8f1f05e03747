// Downloads R and its packages, once, and reports progress. build.js compresses
// them, because a static host cannot be relied on to do so.

import manifest from "built:manifest";

async function fetchPart({ url }, onBytes) {
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(`${url} gave the error ${response.status}.`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const stream = response.body
    .pipeThrough(counter)
    .pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob();
}

export async function downloadRuntime(onProgress) {
  const parts = [manifest.library, manifest.wasm];
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const count = (bytes) => {
    done += bytes;
    onProgress(done, total);
  };
  const [library, wasm] = await Promise.all(
    parts.map((part) => fetchPart(part, count)),
  );
  return {
    baseUrl: new URL(manifest.webr, location.href).href,
    wasmUrl: URL.createObjectURL(
      new Blob([wasm], { type: "application/wasm" }),
    ),
    library: { blob: library, metadata: { files: manifest.library.files } },
  };
}
