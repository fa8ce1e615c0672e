import { ConvNetwork, ConvPredictor, foldedSizes } from "@tenfold/nn";
import { withEngine } from "@tenfold/tensor-core";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { unpack } from "../../../packages/reader/src/networks/packed.js";
import { trained } from "../../../packages/reader/src/networks/weights.js";
import { Chance } from "../src/chance.js";
import { detectorObjective } from "../src/detector/objective.js";
import { DETECTOR } from "../src/detector/recipe.js";
import { scoreSeparators } from "../src/figures/scores.js";
import { boundsOf } from "../src/glyphs/glyph.js";
import { trace } from "../src/glyphs/trace.js";
import { outlinedWriters } from "../src/glyphs/writers.js";
import { pack } from "../src/pack.js";
import { RECOGNISER } from "../src/recogniser/recipe.js";
import { unfold } from "../src/recogniser/unfold.js";
import { train } from "../src/train.js";

const sources = {
  redrawn: [[1, outlinedWriters]],
  stamped: [[1, outlinedWriters]],
  scripts: [],
  typefaces: [],
};
const folder = mkdtempSync(join(tmpdir(), "reader-training-"));
afterAll(() => rmSync(folder, { recursive: true }));

it.each([
  ["detector", DETECTOR],
  ["recogniser", RECOGNISER],
])("resumes the %s to the same weights, and only with its own seed", async (network, recipe) => {
  const run = (name, more) =>
    train(recipe, sources, {
      steps: 2,
      seed: 5,
      every: 1,
      engine: "simd",
      checkpoint: join(folder, network, name),
      ...more,
    });
  const interrupt = () => {
    throw new Error("interrupted");
  };
  await expect(run("broken", { onCheckpoint: interrupt })).rejects.toThrow("interrupted");
  await expect(run("broken", { seed: 6 })).rejects.toThrow("seed 5, not 6");
  const [resumed, whole] = [await run("broken", { threads: 1 }), await run("whole", { threads: 2 })];
  expect(resumed.findIndex((weight, i) => weight !== whole[i])).toBe(-1);
});

it("ships the recipes' architectures", () => {
  expect(trained.detector.architecture).toEqual(DETECTOR.architecture);
  expect(trained.recogniser.architecture).toEqual(RECOGNISER.architecture);
});

it("unfolds a packed network into one that gives the same scores", () =>
  withEngine({ engine: "simd", dtype: "float32" }, (engine) => {
    const { architecture } = RECOGNISER;
    const { images } = RECOGNISER.batch(sources, new Chance(1));
    const state = unfold(engine, trained.recogniser, architecture.layers.at(-1).filters, images);
    const scores = (folded) => new ConvPredictor(engine, architecture, folded).scores(images).data;
    const unfolded = new ConvNetwork(engine, architecture, { state }).folded();
    expect(scores(unfolded)).toBeNear(scores(unpack(trained.recogniser)), 0.05);
  }));

it("gives the detector's loss its true gradient", () =>
  withEngine({ engine: "simd", dtype: "float64" }, (engine) => {
    const objective = detectorObjective(Float32Array.of(1, 0, NaN, 1, 0.3, 0.02, 1.5, NaN, -0.2), 0.5);
    const at = (scores) =>
      objective(engine, { values: engine.matrix([scores]), count: 1, height: 1, width: 1 });
    const scores = [0.4, -2, 1, 3, 0.1, 0.05, 1.48, 9, 0.3];
    const loss = (i, step) => at(scores.with(i, scores[i] + step)).losses[0];
    const slopes = scores.map((_, i) => (loss(i, 1e-6) - loss(i, -1e-6)) / 2e-6);
    expect(engine.read(at(scores).gradient).data).toBeNear(slopes, 1e-6);
  }));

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
