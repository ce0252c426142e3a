// A static file server for this computer only.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** Serves `folder` on `port`, or on a free one if that is taken. */
export function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(
        decodeURIComponent(new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html")),
      );
      const body = await readFile(join(folder, path));
      response.writeHead(200, {
        "content-type": TYPES[extname(path)] ?? "application/octet-stream",
        "content-length": body.length,
        "cache-control": "no-cache",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  const close = () => new Promise((resolve) => (server.close(resolve), server.closeAllConnections()));
  return new Promise((resolve, reject) => {
    server.on("error", (error) =>
      error.code === "EADDRINUSE" ? server.listen(0, "127.0.0.1") : reject(error),
    );
    server.listen(port, "127.0.0.1", () =>
      resolve({ url: `http://127.0.0.1:${server.address().port}/`, close }),
    );
  });
}
