// What a user's bundler makes of the built packages.
import { node } from "@tenfold/config/testing";
import { build } from "esbuild";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { read, ROOT } from "../workspaces.js";

/** Bundles a script, by default for browsers, into a folder that has no packages. */
async function bundle(contents, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, "bundle.mjs");
  const stdin = { contents, resolveDir: ROOT };
  // An empty tsconfig keeps the repository's from leading to the source.
  const { metafile, warnings } = await build({
    stdin,
    outfile,
    bundle: true,
    format: "esm",
    metafile: true,
    tsconfigRaw: {},
    ...options,
  });
  expect(warnings).toEqual([]);
  const code = readFileSync(outfile, "utf8");
  const holds = (name) =>
    code.includes(read("packages", name, "src/generated/kernels.ts").match(/binary: "(.*)"/)[1]);
  return {
    inputs: Object.keys(metafile.inputs).join("\n"),
    kernels: ["tensor-core", "linalg", "nn"].filter(holds),
    run: async () => (await node([outfile], folder)).stdout,
  };
}

const fit = (name, from, options = "{}") => `import { ${name} } from "@tenfold/${from}";
  console.log((await ${name}([[0], [1], [2], [3]], [0, 0, 1, 1], ${options})).engine);`;

test.each([
  ["fitLogistic", "logreg"],
  ["fitNetwork", "nn"],
])("%s brings no TensorFlow.js, and only tensor-core's kernels", async (name, from) => {
  const { inputs, kernels, run } = await bundle(fit(name, from));
  expect(inputs).toMatch("tensor-core/dist/index.js");
  expect(inputs).not.toMatch("@tensorflow");
  expect(kernels).toEqual(["tensor-core"]);
  expect(await run()).toBe("simd\n");
});

test("linalg and convolution bring their own kernels", async () => {
  const { kernels } = await bundle(
    `export { solve } from "@tenfold/linalg"; export { ConvNetwork } from "@tenfold/nn";`,
  );
  expect(kernels).toEqual(["tensor-core", "linalg", "nn"]);
});

test("the tfjs engine needs no step in Node, and in a bundle the one that its error names", async () => {
  const script = fit("fitLogistic", "logreg", `{ engine: "tfjs" }`);
  expect((await node(["--input-type=module", "--eval", script], ROOT)).stdout).toBe("tfjs\n");
  const step = `import "@tenfold/tensor-core/tfjs";`;
  await expect((await bundle(script)).run()).rejects.toThrow(
    `Error: TensorFlow.js did not load. A bundle holds it only if you add: ${step}`,
  );
  const js = `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`;
  expect(await (await bundle(step + script, { platform: "node", banner: { js } })).run()).toBe("tfjs\n");
});
