import { CELL, CHANNELS } from "../../../../packages/reader/src/detect/channels.js";
import { relief } from "../../../../packages/reader/src/detect/relief.js";
import type { Chance } from "../chance.js";
import { anyScene } from "../scenes/scene.js";
import type { Sources } from "../synthesis/hand.js";
import type { Batch, Recipe } from "../train.js";
import { detectorObjective } from "./objective.js";
import { targetsOf } from "./targets.js";

/** The pixels in a batch. */
const PIXELS = 65_536;

/** How often a batch has each height and width, and the share of its images that are then cropped fields. */
const SHAPES = [
  [9, { height: 32, width: 32, fields: 0.75 }],
  [9, { height: 32, width: 64, fields: 0.7 }],
  [12, { height: 32, width: 128, fields: 0.85 }],
  [10, { height: 64, width: 64, fields: 0.4 }],
  [24, { height: 64, width: 128, fields: 0.25 }],
  [40, { height: 96, width: 128, fields: 0 }],
] as const;

function sceneBatch(sources: Sources, chance: Chance): Batch {
  const { height, width, fields } = chance.weighted<(typeof SHAPES)[number][1]>(SHAPES);
  const count = Math.round(PIXELS / (height * width));
  const data = new Float32Array(count * height * width);
  const targets = new Float32Array((data.length / CELL ** 2) * CHANNELS);
  for (let i = 0; i < count; i++) {
    const scene = anyScene({ width, height, isField: chance.happens(fields) }, sources, chance);
    data.set(relief(scene.image), (i * data.length) / count);
    targets.set(targetsOf(scene), (i * targets.length) / count);
  }
  // The loss is then a mean over cells, whatever the images' size.
  return {
    images: { data, count, height, width },
    objective: detectorObjective(targets, CELL ** 2 / (height * width)),
  };
}

export const DETECTOR: Recipe = {
  // Batches differ too much from one another for batch normalisation.
  architecture: {
    channels: 1,
    layers: [
      { filters: 16, kernel: [5, 5], stride: [2, 2], pool: [2, 2], norm: false },
      { filters: 32, kernel: [3, 3], norm: false },
      { filters: 40, kernel: [3, 3], pool: [2, 2], norm: false },
      { filters: 64, kernel: [3, 3], norm: false },
      { filters: 64, kernel: [3, 3], norm: false },
      { filters: 64, kernel: [3, 5], norm: false },
      { filters: 64, kernel: [3, 3], norm: false },
      { filters: CHANNELS, kernel: [1, 1], norm: false, relu: false },
    ],
  },
  cycles: [{ steps: 48_000, rate: 0.001, decayFrom: 0.25 }],
  clip: 1,
  batch: sceneBatch,
};
