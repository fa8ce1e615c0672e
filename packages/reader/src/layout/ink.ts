import { close } from "../image/morphology.js";
import { createPlane, levelAt, type Plane } from "../image/plane.js";

/** An image with its lighting divided out. */
export interface Ink {
  /** How much darker than the paper around it each pixel is, from 0 to 255. */
  plane: Plane;
  /** The paper's brightness, with the writing filled in. */
  paper: Plane;
  /** The level of bare paper in `plane`. Its grain puts that above 0. */
  blank: number;
  /** The least level that counts as ink: clear of the grain, and not trifling beside the strongest. */
  faintest: number;
  /** How far, in pixels, the paper was looked for. No stroke is twice as wide. */
  radius: number;
}

// Dividing by the paper alone would turn the noise of a dark desk into ink.
const DARKNESS_FLOOR = 48;
const GAIN = Uint16Array.from({ length: 256 }, (_, paper) => (255 * 256) / (paper + DARKNESS_FLOOR));
const LEAST_CONTRAST = 7;

/** Separates dark strokes up to about `penWidth` wide from the paper, whatever shadows lie on it. */
export function findInk(grey: Plane, penWidth: number): Ink {
  const radius = Math.max(6, 2 * penWidth, Math.min(grey.width, grey.height) >> 6);
  const paper = close(grey, radius);
  const plane = createPlane(grey.width, grey.height);
  const levels = divide(grey.data, paper.data, plane.data);
  // Writing can cover half of a tight crop, so the paper is judged by the lower levels alone.
  const blank = levelAt(levels, 0.4);
  const grain = blank - levelAt(levels, 0.08);
  const clearOfGrain = Math.min(3.5 * grain, 60);
  const strongest = levels.findLastIndex((count) => count > 0);
  const faintest = blank + Math.max(LEAST_CONTRAST, clearOfGrain, 0.12 * (strongest - blank));
  return { plane, paper, blank, faintest: Math.ceil(faintest), radius };
}

/** The level of ink that a grey has on a paper. */
export function contrast(grey: number, paper: number): number {
  return ((paper - grey) * GAIN[paper]) >> 8;
}

function divide(grey: Uint8Array, paper: Uint8Array, ink: Uint8Array): Uint32Array {
  const levels = new Uint32Array(256);
  for (let i = 0; i < grey.length; i++) levels[(ink[i] = contrast(grey[i], paper[i]))]++;
  return levels;
}
