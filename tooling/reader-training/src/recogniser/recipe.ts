import type { ConvArchitecture } from "@tenfold/nn";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { PackedNetwork } from "../../../../packages/reader/src/networks/packed.js";
import { ALPHABET } from "../../../../packages/reader/src/recognise/alphabet.js";
import type { Recipe } from "../train.js";
import { lineBatch } from "./batch.js";
import { unfold } from "./unfold.js";

const architecture: ConvArchitecture = {
  channels: 1,
  layers: [
    { filters: 16, kernel: [5, 5], stride: [2, 2] },
    { filters: 32, kernel: [3, 3], pool: [2, 2] },
    { filters: 64, kernel: [3, 3], pool: [2, 1] },
    { filters: 96, kernel: [3, 3] },
    { filters: 96, kernel: [3, 3] },
    { filters: 128, kernel: [4, 3], padding: [0, 1] },
    { filters: 128, kernel: [1, 5] },
    { filters: 128, kernel: [1, 3] },
    { filters: ALPHABET.length, kernel: [1, 1], norm: false, relu: false },
  ],
};

/** The network of @tenfold/reader 0.1.0, which knows the alphabet's first 17 classes. */
function released(): PackedNetwork {
  const file = readFileSync(new URL("../../start/recogniser-0.1.0.json.gz", import.meta.url));
  return JSON.parse(gunzipSync(file).toString()) as PackedNetwork;
}

export const RECOGNISER: Recipe = {
  architecture,
  cycles: [
    { steps: 20_000, rate: 0.0005, decayFrom: 0.15 },
    { steps: 12_000, rate: 0.00025, decayFrom: 0.05 },
  ],
  clip: 50,
  batch: lineBatch,
  start: (engine, sample) => unfold(engine, released(), ALPHABET.length, sample),
};
