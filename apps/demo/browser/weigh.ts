import { gzipSync } from "node:zlib";

/** The bytes of these responses, each gzipped. Playwright does not keep the bodies that workers fetch. */
export async function weigh(responses) {
  let bytes = 0;
  for (const url of new Set(responses.map((response) => response.url()))) {
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  }
  return bytes;
}
