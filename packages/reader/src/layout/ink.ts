import type { Plane } from "../image/plane.js";
import { putPlane, takePlane, withPasses } from "../passes.js";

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

const LEAST_CONTRAST = 7;

/** Separates dark strokes up to about `penWidth` wide from the paper, whatever shadows lie on it. */
export function findInk(grey: Plane, penWidth: number): Ink {
  const radius = Math.max(6, 2 * penWidth, Math.min(grey.width, grey.height) >> 6);
  return withPasses((passes) => {
    const seen = putPlane(grey);
    const paper = passes.close(seen, radius, radius);
    const plane = passes.divide(seen, paper);
    const levels = passes.histogram(plane, 0, grey.width);
    // Writing can cover half of a tight crop, so the paper is judged by the lower levels alone.
    const blank = passes.levelAt(levels, 0.4);
    const grain = blank - passes.levelAt(levels, 0.08);
    const clearOfGrain = Math.min(3.5 * grain, 60);
    const strongest = passes.levelAt(levels, 1);
    const faintest = blank + Math.max(LEAST_CONTRAST, clearOfGrain, 0.12 * (strongest - blank));
    return { plane: takePlane(plane), paper: takePlane(paper), blank, faintest: Math.ceil(faintest), radius };
  });
}

/** The level of ink that a grey has on a paper. */
export const contrast = (grey: number, paper: number): number =>
  withPasses((passes) => passes.contrast(grey, paper));
