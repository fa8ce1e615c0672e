import { readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { expect, inject, test } from "vitest";
import { LIBRARIES, PUBLISHED, ROOT } from "../workspaces.js";
import { run } from "./run.js";

const tarballs = inject("tarballs");

test.each(PUBLISHED)("$name passes publint, and has its documents", async ({ name }) => {
  const tarball = new Uint8Array(readFileSync(tarballs[name].path)).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  expect(tarballs[name].files).toEqual(expect.arrayContaining(["README.md", "LICENSE", "CHANGELOG.md"]));
});

test.each(LIBRARIES)("$name has the right types for each way of importing it", async ({ name, main }) => {
  const options = ["--no-definitely-typed", "--format=json", `--profile=${main ? "strict" : "esm-only"}`];
  const report = await run(ROOT, join(ROOT, "node_modules/.bin/attw"), tarballs[name].path, ...options);
  // attw fails on any problem, but passes a package that has no types at all.
  expect(JSON.parse(report).analysis.types).toEqual({ kind: "included" });
});

test("the course's digits take under 1.5 MB", () => {
  expect(tarballs["@tenfold/datasets-digits"].size).toBeLessThan(1_500_000);
});

test("the reader carries the credit for its training data", () => {
  expect(tarballs["@tenfold/reader"].files).toContain("MODEL_CARD.md");
});
