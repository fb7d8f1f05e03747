// node web/serve.js FOLDER [PORT]
// Serves a folder to this computer only, as the plainest static host would: with
// no compression and no special headers.

import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

// Resolves to the server, which counts the bytes that it sends in `sent`.
export function serve(folder, port = 0) {
  const server = http.createServer(async (request, response) => {
    try {
      // URL resolves every "..", so the path cannot leave the folder.
      const { pathname } = new URL(request.url, "http://localhost");
      const file = path.join(folder, pathname.replace(/\/$/, "/index.html"));
      const body = await fs.readFile(file);
      if (request.method !== "HEAD") server.sent += body.length;
      response.writeHead(200, {
        "content-type": types[path.extname(file)] ?? "application/octet-stream",
        "content-length": body.length,
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  server.sent = 0;
  return new Promise((resolve) =>
    server.listen(port, "127.0.0.1", () => resolve(server)),
  );
}

if (process.argv[1] === import.meta.filename) {
  const server = await serve(process.argv[2], Number(process.argv[3] ?? 0));
  console.log(
    `Open http://127.0.0.1:${server.address().port}/ in a browser. Ctrl-C stops the server.`,
  );
}
