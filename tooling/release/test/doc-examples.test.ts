import { node } from "@tenfold/config/testing";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examplesIn, LIBRARIES, PUBLISHED, ROOT } from "../workspaces.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const examples = [".", "docs", ...PUBLISHED.map(({ folder }) => folder)]
  .flatMap(pagesIn)
  .flatMap((page) => examplesIn(page).map((code, i) => [page, i + 1, code]));

test.each(LIBRARIES)("$name has an example in its README", ({ folder }) => {
  expect(examplesIn(folder, "README.md")).not.toEqual([]);
});

test.concurrent.each(examples)("%s, example %i, runs on the built packages", async (_page, _number, code) => {
  const { stdout, stderr } = await node(["--input-type=module", "--eval", code], ROOT);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/\S/);
  expect(stdout).not.toMatch(/\bNaN\b|\bundefined\b/);
});
