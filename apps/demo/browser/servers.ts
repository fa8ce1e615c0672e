import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const BIN = fileURLToPath(new URL("../../cli/bin/tenfold.js", import.meta.url));

/** The site as `tenfold demo` serves it: cross-origin isolated. */
export async function serveWithCli() {
  const child = spawn(process.execPath, [BIN, "demo", "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  for await (const url of createInterface(child.stdout)) return { url, close: () => child.kill() };
  throw new Error("tenfold demo did not start. Has it been built?");
}

/** The site as a plain static host would serve it: under a path, and with no special headers. */
export async function serveFromSubPath() {
  const path = "/some/where";
  const serve = sirv(fileURLToPath(new URL("../dist", import.meta.url)));
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${path}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(path.length);
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}${path}/`, close: () => server.close() };
}
