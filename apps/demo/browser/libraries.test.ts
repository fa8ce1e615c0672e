// The libraries in a user's own bundle, on pages that refuse them things.
import { build } from "esbuild";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launch } from "./chromium.js";

const browser = await launch();
afterAll(() => browser.close());

/** Runs a script on an isolated page, and gives what its `main` returns, and any errors that reached the page. */
async function visit(script, policy = "") {
  const contents = `${script};
    const errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    globalThis.outcome = main().catch(String).then((result) => ({ result, errors }));`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, tsconfigRaw: {} });
  const server = createServer(({ url }, response) => {
    response.writeHead(200, {
      "Content-Type": url === "/main.js" ? "text/javascript; charset=utf-8" : "text/html",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
      "Content-Security-Policy": policy,
    });
    response.end(url === "/main.js" ? outputFiles[0].text : `<script src="main.js"></script>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => void server.close()));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page.evaluate("outcome");
}

/** Large enough for threads, with pauses in which they start or fail. linalg's kernels join after that. */
const PRODUCTS = `import { multiply } from "@tenfold/linalg";
  import { Tensor } from "@tenfold/tensor-core";
  async function main() {
    const A = Tensor.ones([400, 400]);
    const results = new Set();
    for (let i = 0; i < 10; i++) {
      results.add((i < 6 ? A.matmul(A) : multiply(A, A)).mean());
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return [...results];
  }`;

const NO_SHARING = `delete globalThis.SharedArrayBuffer;
  Worker.prototype.postMessage = () => { throw new DOMException("", "DataCloneError"); };`;

test.each([
  ["no policy", "", ""],
  ["a policy against workers", "", "worker-src 'none'"],
  ["Trusted Types", "", "require-trusted-types-for 'script'"],
  ["no SharedArrayBuffer", NO_SHARING, ""],
  [
    "workers that fail once started",
    `Blob = class extends Blob { constructor(_, type) { super(["throw 1"], type); } };`,
    "",
  ],
])("a job finishes with %s", async (_, before, policy) => {
  expect(await visit(before + PRODUCTS, policy)).toEqual({ result: [400], errors: [] });
});

test("a policy against WebAssembly is named", async () => {
  const { result } = await visit(PRODUCTS, "script-src 'self'");
  expect(result).toMatch(/cannot run here.*'wasm-unsafe-eval' in any Content-Security-Policy/);
});

test("the tfjs engine runs after the import that its error names", async () => {
  const fit = `import { fitLogistic } from "@tenfold/logreg";
    const main = async () => (await fitLogistic([[0], [1]], [0, 1], { engine: "tfjs" })).engine`;
  const step = `import "@tenfold/tensor-core/tfjs";`;
  expect((await visit(fit)).result).toMatch(step);
  expect((await visit(step + fit)).result).toBe("tfjs");
});

test("plain objects are trained on, saved, loaded and predicted", async () => {
  const script = `import { loadTableModel, trainTable } from "@tenfold/tabular";
    async function main() {
      const rows = [1n, 2n, null, 8n, 9n].map((size, i) => ({ size, day: new Date(2024, 0, i), big: i > 2 }));
      const { model } = await trainTable(rows, { label: "big" });
      return loadTableModel(model.save()).predict({ size: 10n, day: new Date() });
    }`;
  expect(await visit(script)).toEqual({ result: true, errors: [] });
});
