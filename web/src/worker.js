// Stands in for webR's worker, to give it the R.wasm that the page downloaded,
// and to tell the page if R stops. webR has no option for either.

addEventListener(
  "message",
  ({ data }) => {
    const { wasmUrl } = data.data.config;
    const fetchFile = self.fetch;
    self.fetch = (url, options) =>
      fetchFile(String(url).endsWith("/R.wasm") ? wasmUrl : url, options);
  },
  { once: true },
);

const reportCrash = (reason) =>
  postMessage({ type: "crash", data: String(reason) });
addEventListener("error", ({ message }) => reportCrash(message));
addEventListener("unhandledrejection", ({ reason }) => reportCrash(reason));

importScripts("webr-core.js");
