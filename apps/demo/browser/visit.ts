import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { DESKTOP, launch } from "./chromium.js";
import { serveWithCli } from "./servers.js";

/**
 * Starts a server and a browser for a test file, and gives `visit(hash, options)`, which opens a fresh page.
 * Every visit fails its test on a console error, or on a request that leaves the site or sends anything.
 */
export function site({
  serve = serveWithCli,
  args = ["--disable-gpu", "--disable-software-rasterizer"],
} = {}) {
  let server, browser;
  beforeAll(async () => {
    server = await serve();
    browser = await launch(args);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  return async function visit(hash = "", options = DESKTOP) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const [faults, responses] = [[], []];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (event) => faults.push(event.error().message));
    context.on("response", (response) => response.url().startsWith(server.url) && responses.push(response));
    context.on("request", (request) => {
      const isLocal = request.url().startsWith(server.url) || request.url().startsWith("blob:");
      if (!isLocal || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(server.url + hash);
    return { page, responses };
  };
}
