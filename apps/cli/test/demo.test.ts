import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { BIN, tenfold } from "./tenfold.js";

async function startDemo(...flags) {
  const child = spawn(process.execPath, [BIN, "demo", ...flags]);
  onTestFinished(() => void child.kill());
  const [address] = await once(createInterface(child.stdout), "line");
  return { child, url: new URL(address) };
}

test("serves the site, and only the site, isolated and on loopback, until Ctrl-C", async () => {
  const { child, url } = await startDemo("--port", "0");
  expect(url.hostname).toBe("127.0.0.1");
  const page = await fetch(url);
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(await page.text())[1], url));
  expect(script.headers.get("content-type")).toBe("text/javascript");
  for (const { headers } of [page, script]) {
    expect(headers.get("cross-origin-opener-policy")).toBe("same-origin");
    expect(headers.get("cross-origin-embedder-policy")).toBe("require-corp");
  }
  // Unlike fetch, `get` sends a path as it stands.
  for (const path of ["/../main.js", "/%2e%2e/main.js", "/%"]) {
    const [response] = await once(get(url, { path }), "response");
    expect(response.statusCode).toBe(404);
  }
  for (const range of ["bytes=50-10", "bytes=-5", "bytes=0-0", "nonsense"]) {
    const response = await fetch(url, { headers: { range } });
    expect([response.status, await response.text()]).toEqual([200, expect.stringContaining("</html>")]);
  }
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
});

test("takes another port if its usual one is busy, but not if the busy one was asked for", async () => {
  const [first, second] = [await startDemo(), await startDemo()];
  expect(second.url.port).not.toBe(first.url.port);
  expect((await fetch(second.url)).ok).toBe(true);
  expect(await tenfold("demo", "--port", first.url.port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is in use"),
  });
});
