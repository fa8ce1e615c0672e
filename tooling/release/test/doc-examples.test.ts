import { node } from "@tenfold/config/testing";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { falseClaims, marked } from "../claims.js";
import { blocksIn, CLI, examplesIn, LIBRARIES, PUBLISHED, ROOT } from "../workspaces.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const pages = [".", "docs", ...PUBLISHED.map(({ folder }) => folder)].flatMap(pagesIn);
const examples = pages.flatMap((page) => examplesIn(page).map((code, i) => [page, i + 1, code]));
const sessions = pages.flatMap((page) => blocksIn("console", page).map((text, i) => [page, i + 1, text]));

test.each(LIBRARIES)("$name has an example in its README", ({ folder }) => {
  expect(examplesIn(folder, "README.md")).not.toEqual([]);
});

test.concurrent.each(examples)("%s, example %i, prints what it claims", async (_page, _number, example) => {
  const { code, claims } = marked(example);
  const { stdout, stderr } = await node(["--input-type=module", "--eval", code], ROOT);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/\S/);
  expect(stdout).not.toMatch(/\bNaN\b|\bundefined\b/);
  expect(falseClaims(claims, stdout)).toEqual([]);
});

test.each(sessions)("%s, command %i, prints what it shows", async (_page, _number, text) => {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-docs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(ROOT, "docs"), join(folder, "docs"), { recursive: true });
  const [, command, shown] = /^\$ npx tenfold (.*?)\n(.*)/s.exec(text);
  const { stdout } = await node([join(ROOT, CLI.folder, CLI.bin.tenfold), ...command.split(" ")], folder);
  expect(stdout).toBe(shown);
});

test("a false claim is caught", async () => {
  const { code, claims } = marked(`
    console.log([[1, 2]], "a"); // [[1, 2]] a
    console.log(0.9449); // about 0.95
    console.log("unclaimed");
    console.log(0.93); // about 0.95
    console.log(
      [1, 2],
    ); // [1]
    if (false) console.log(1); // 1`);
  const { stdout } = await node(["--eval", code], ROOT);
  expect(falseClaims(claims, stdout).map(({ printed }) => printed)).toEqual(["0.93", "[ 1, 2 ]", "nothing"]);
});
