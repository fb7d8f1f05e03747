// Stands in for webR's worker, to do what webR has no option for. It gives R the
// R.wasm that the page downloaded, and tells the page if R stops. It also reports
// what R writes as it is written, because a busy R cannot answer the page.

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

// A flood of changes would freeze the page, so R waits after 1,000 in 50 ms.
let period = { end: 0, sent: 0 };

function report(change) {
  while (period.sent >= 1000 && performance.now() <= period.end);
  const now = performance.now();
  if (now > period.end) period = { end: now + 50, sent: 0 };
  period.sent++;
  postMessage({ type: "change", data: change });
}

// Reports each change to the console, or to a file outside the `ignored` folders.
// A change has a `path`, and `bytes` written `at` a place, a new `size`, or
// neither if the file is gone.
self.watchFiles = (...ignored) => {
  const { FS } = Module;
  const isWatched = (path) =>
    path && !ignored.some((x) => path.startsWith(`${x}/`));
  const pathOf = ({ node }) => {
    const isThere = node.parent?.contents?.[node.name] === node;
    return isThere && FS.isFile(node.mode) ? FS.getPath(node) : "";
  };
  const filesAt = (path) => {
    const { object: node } = FS.analyzePath(path, true);
    if (!node) return [];
    if (!FS.isDir(node.mode)) return [pathOf({ node })].filter(isWatched);
    const inside = FS.readdir(path).filter((name) => !/^\.\.?$/.test(name));
    return inside.flatMap((name) => filesAt(`${path}/${name}`));
  };
  const reportSize = (stream) => {
    const path = stream.isWrite ? pathOf(stream) : "";
    if (isWatched(path)) report({ path, size: stream.node.usedBytes });
  };
  const { open, write, close, unlink, rename } = FS;

  FS.open = (...args) => {
    const stream = open(...args);
    reportSize(stream);
    return stream;
  };
  FS.write = (stream, buffer, offset, length, position, ...rest) => {
    const n = write(stream, buffer, offset, length, position, ...rest);
    const path = { 1: "stdout", 2: "stderr" }[stream.fd] ?? pathOf(stream);
    if (n > 0 && (stream.tty || isWatched(path))) {
      const bytes = new Uint8Array(buffer.subarray(offset, offset + n));
      report({ path, at: position ?? stream.position - n, bytes });
    }
    return n;
  };
  FS.close = (stream) => {
    reportSize(stream);
    return close(stream);
  };
  FS.unlink = (from) => {
    const gone = filesAt(from);
    unlink(from);
    for (const path of gone) report({ path });
  };
  FS.rename = (from, to) => {
    const gone = filesAt(from);
    rename(from, to);
    for (const path of gone) report({ path });
    for (const path of filesAt(to)) {
      report({ path, size: 0 });
      report({ path, at: 0, bytes: FS.readFile(path) });
    }
  };
};

importScripts("webr-core.js");
