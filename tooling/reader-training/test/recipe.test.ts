import { foldedSizes } from "@tenfold/nn";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { unpack } from "../../../packages/reader/src/recognise/model.js";
import { model } from "../../../packages/reader/src/recognise/weights.js";
import { Chance } from "../src/chance.js";
import { scoreSeparators } from "../src/figures/scores.js";
import { boundsOf } from "../src/glyphs/glyph.js";
import { trace } from "../src/glyphs/trace.js";
import { outlinedWriters } from "../src/glyphs/writers.js";
import { pack } from "../src/pack.js";
import { ARCHITECTURE } from "../src/recipe.js";
import { train } from "../src/train.js";

const sources = { redrawn: [[1, outlinedWriters]], stamped: [[1, outlinedWriters]] };
const folder = mkdtempSync(join(tmpdir(), "reader-training-"));
afterAll(() => rmSync(folder, { recursive: true }));

it("resumes an interrupted run to the same weights, and only with its own seed", async () => {
  const run = (name, more) =>
    train(sources, { seed: 5, steps: 2, every: 1, engine: "simd", checkpoint: join(folder, name), ...more });
  const interrupt = () => {
    throw new Error("interrupted");
  };
  await expect(run("broken", { onCheckpoint: interrupt })).rejects.toThrow("interrupted");
  await expect(run("broken", { seed: 6 })).rejects.toThrow("seed 5, not 6");
  const [resumed, whole] = [await run("broken", { threads: 1 }), await run("whole", { threads: 2 })];
  expect(resumed.findIndex((weight, i) => weight !== whole[i])).toBe(-1);
});

it("ships the recipe's architecture", () => {
  expect(model.architecture).toEqual(ARCHITECTURE);
});

it("packs weights to within half a step", () => {
  const architecture = {
    channels: 1,
    layers: [
      { filters: 4, kernel: [3, 3] },
      { filters: 3, kernel: [1, 1] },
    ],
  };
  const chance = new Chance(1);
  const length = foldedSizes(architecture).reduce((sum, { filters, bias }) => sum + filters + bias, 0);
  const folded = Float32Array.from({ length }, () => chance.uniform(-1, 1));
  expect(unpack(pack(architecture, folded))).toBeNear(folded, 0.5 / 127);
});

it("traces a bold ring along the middle of its stroke", () => {
  const ring = Uint8Array.from({ length: 28 * 28 }, (_, i) =>
    Math.abs(Math.hypot((i % 28) - 13.5, Math.floor(i / 28) - 13.5) - 8) < 2 ? 255 : 0,
  );
  const { strokes } = trace(ring, 28);
  const { left, right, top, bottom } = boundsOf(strokes);
  expect(strokes).toHaveLength(1);
  expect([left, right, top, bottom]).toBeNear([0.1, 0.9, 0.1, 0.9], 0.04);
});

it("counts a separator right only as the same character in the same place", () => {
  const outcome = (written, text) => ({ written: [written], read: [{ text }] });
  const outcomes = [outcome("1,000.50", "7,000,50"), outcome("10.00", "100.0"), outcome("25", "2.5")];
  expect(scoreSeparators(outcomes)).toEqual({ written: 3, right: 1, added: 1 });
});
