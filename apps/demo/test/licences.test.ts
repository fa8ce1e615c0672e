import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const text = readFileSync(new URL("../dist/licences.txt", import.meta.url), "utf8");
const entries = text.split(/^-{80}\n/m);

test.each([
  ["preact", "The MIT License"],
  ["@fontsource-variable/inter", "SIL OPEN FONT LICENSE"],
  // Only the workers bundle these, and none is among the demo's own dependencies.
  ["@tenfold/optim-fmincg", "MIT License"],
  ["@tensorflow/tfjs-backend-cpu", "Google LLC"],
  ["long", "TERMS AND CONDITIONS FOR USE"],
  ["seedrandom", "David Bau"],
  ["crc-32", "SheetJS"],
  ["@tenfold/datasets-digits", "MNIST"],
  ["Data", "bhmsds"],
])("the site's licences cover %s", (name, words) => {
  expect(entries.find((entry) => entry.split(/\s/, 1)[0] === name)).toContain(words);
});
