import type { ConvArchitecture } from "@tenfold/nn";
import { ALPHABET } from "../../../packages/reader/src/recognise/alphabet.js";

export const ARCHITECTURE: ConvArchitecture = {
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

export const SEED = 1;
export const STEPS = 56_000;
/** Until this step, separators may be too faint or too alike to read. Left so, they teach the network to guess. */
export const CLEAR_MARKS_FROM = 15_250;

const PEAK_RATE = 0.002;
const WARM_UP = 200;
/** The rate holds until this share of the steps, and then falls to zero. */
const DECAY_FROM = 0.5;

export function adamSettings(
  step: number,
  steps: number,
): { rate: number; weightDecay: number; beta2: number; clip: number } {
  const rate = PEAK_RATE * Math.min(1, (step + 1) / WARM_UP, (steps - step) / (steps * (1 - DECAY_FROM)));
  return { rate, weightDecay: 0.04, beta2: 0.99, clip: 50 };
}
