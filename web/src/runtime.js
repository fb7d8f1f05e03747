// Downloads R and its packages, each part once, and reports progress. build.js
// compresses them, because a static host cannot be relied on to do so.

import manifest from "built:manifest";

export const offline = "Check your internet connection.";

const stallSeconds = 20;
const finished = new Map();

async function fetchPart({ url }, onBytes, signal) {
  const response = await fetch(url, { signal });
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

// Fails as a whole if a part fails, nothing arrives for a while, or `controller`
// is aborted. Trying again fetches only the parts that did not finish.
async function fetchParts(parts, onProgress, controller) {
  const size = (some) => some.reduce((sum, part) => sum + part.size, 0);
  const stalled = new Error(
    `Nothing has arrived for ${stallSeconds} seconds. ${offline}`,
  );
  const { signal } = controller;
  let done = size(parts.filter((part) => finished.has(part)));
  let timer;
  const count = (bytes) => {
    if (signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(stalled), stallSeconds * 1000);
    done += bytes;
    onProgress(done, size(parts));
  };
  const get = async (part) =>
    finished.set(part, await fetchPart(part, count, signal));
  try {
    count(0);
    await Promise.all(parts.filter((part) => !finished.has(part)).map(get));
  } catch (error) {
    controller.abort(error);
    // That is a browser's error for a lost connection.
    throw signal.reason instanceof TypeError
      ? new Error(offline)
      : signal.reason;
  } finally {
    clearTimeout(timer);
  }
}

const asLibrary = (part) => ({
  blob: finished.get(part),
  metadata: { files: part.files },
});

export async function downloadRuntime(onProgress, controller) {
  const features = ["WebAssembly", "OffscreenCanvas", "DecompressionStream"];
  if (!features.every((name) => name in window)) {
    throw new Error("This browser is too old. Update it, or use another.");
  }
  await fetchParts([manifest.library, manifest.wasm], onProgress, controller);
  const type = "application/wasm";
  return {
    baseUrl: new URL(manifest.webr, location.href).href,
    wasmUrl: URL.createObjectURL(
      new Blob([finished.get(manifest.wasm)], { type }),
    ),
    library: asLibrary(manifest.library),
  };
}

// The packages that a report's chunks need.
export async function downloadKnitr(onProgress, controller) {
  await fetchParts([manifest.knit], onProgress, controller);
  return { library: asLibrary(manifest.knit) };
}

// The same, and pandoc.
export async function downloadKnitting(onProgress, controller) {
  const { knit, pandoc, pandocScript } = manifest;
  await fetchParts([knit, pandoc, pandocScript], onProgress, controller);
  return {
    library: asLibrary(knit),
    pandoc: { wasm: finished.get(pandoc), script: finished.get(pandocScript) },
  };
}
