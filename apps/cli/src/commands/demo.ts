import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { abortOnCtrlC } from "../exit.js";
import { note, print } from "../terminal/output.js";

const HOST = "127.0.0.1";
const USUAL_PORT = 4010;

/** The build copies the site here, beside the bundled command. */
const SITE = fileURLToPath(new URL("site", import.meta.url));

const HEADERS = new Map([
  // Together, these two isolate the page, and only then may it share memory between threads.
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
  ["X-Content-Type-Options", "nosniff"],
]);

export async function run({ port }: { port?: number }): Promise<void> {
  const serve = sirv(SITE, { etag: true, maxAge: 0 });
  const server = createServer((request, response) => {
    // sirv throws on some ranges and misreads others. No page asks for one, and a server may send the whole.
    delete request.headers.range;
    serve(request, response.setHeaders(HEADERS));
  });
  await listen(server, port ?? USUAL_PORT).catch((cause: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(server, 0);
    const problem = cause.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${cause.code})`;
    throw new Error(`Port ${port} ${problem}. Give another, or leave out --port.`, { cause });
  });
  const stop = abortOnCtrlC();
  print(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
  note("Open this address in a browser on this computer. Ctrl-C stops the demo.");
  await once(stop, "abort");
  server.close().closeAllConnections();
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, HOST), "listening");
}
