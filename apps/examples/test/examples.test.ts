import { loadModel } from "@tenfold/classifier";
import { node } from "@tenfold/config/testing";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const json = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** Node's arguments, as `npm run script` gives them. */
const [, ...RUNNER] = json("package.json").scripts.script.split(" ");

const example = async (name, ...args) =>
  (await node([...RUNNER, `apps/examples/src/${name}.ts`, ...args], ROOT)).stdout;
const figure = (output, name) => Number(output.match(`${name}: (\\S+)`)[1]);

test("ex3 gives the course's numbers", async () => {
  const output = await example("ex3");
  expect(output).toMatch("Cost: 2.534819\nGradient: 0.146561 -0.548558 0.724722 1.398003");
  expect(figure(output, "Training accuracy")).toBeNear(0.95, 0.01);
  expect(figure(output, "Unseen accuracy")).toBeNear(0.89, 0.03);
  expect(figure(output, "Network accuracy")).toBeNear(0.975, 0.01);
});

test("ex4 checks its gradient and trains", async () => {
  const output = await example("ex4");
  expect(figure(output, "Relative difference")).toBeLessThan(1e-9);
  expect(figure(output, "Training accuracy")).toBeGreaterThan(0.94);
});

test("both exercises work from scratch", async () => {
  const output = await example("from-scratch");
  expect(output).toMatch("Cost: 2.534819\nGradient: [0.146561, -0.548558, 0.724722, 1.398]");
  expect(figure(output, "One-vs-all accuracy")).toBeNear(0.95, 0.01);
  expect(figure(output, "Relative difference")).toBeLessThan(1e-9);
  expect(figure(output, "Network accuracy")).toBeGreaterThan(0.94);
});

test("the custom objective finds the curve behind its readings", async () => {
  expect(await example("custom-objective")).toMatch(/^converged .*\nT\(t\) = 20.0 \+ 70.0·e\^\(−0.100·t\)/);
});

test("the CSV classifier learns, and saves its model", async () => {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "fruit.safetensors");
  const output = await example("csv-classifier", "apps/examples/data/fruit.csv", out);
  expect(figure(output, "Cross-validated accuracy")).toBeGreaterThan(0.85);
  expect(loadModel(readFileSync(out)).classes).toEqual(["apple", "lemon", "plum"]);
});

test("the forms become a table", async () => {
  const output = await example("read-forms");
  expect(output).toMatch(/'order-1.png' .*│ '36' /);
  expect(output).toMatch(/'order-2.png' │ '95863' +│ '120' /);
});

test("both editors run the open script as `npm run script` does", () => {
  const [{ command, args }] = json(".vscode/tasks.json").tasks;
  expect([command, ...args]).toEqual(["node", ...RUNNER, "${file}"]);
  expect(json("tenfold.sublime-project").build_systems[0].cmd).toEqual(["node", ...RUNNER, "$file"]);
});

test("an editor's signal stops a script in the middle of training", async () => {
  const endless = `import { fitNetwork } from "@tenfold/nn";
    await fitNetwork([[0], [1]], [0, 1], { epochs: 1e9, onProgress: ({ cost }) => console.log(cost) });`;
  const script = spawn(process.execPath, [...RUNNER, "--input-type=module", "--eval", endless], {
    cwd: ROOT,
  });
  await once(script.stdout, "data");
  script.kill();
  expect(await once(script, "close")).toEqual([null, "SIGTERM"]);
});
