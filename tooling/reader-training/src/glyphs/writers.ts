import type { Chance } from "../chance.js";
import type { DigitSet } from "../digit-sets.js";
import { DIGIT_OUTLINES } from "./digit-outlines.js";
import type { Glyph } from "./glyph.js";
import { drawOutline } from "./outline.js";
import { trace } from "./trace.js";

/** Thinning loses the loops of strokes bolder than this share of the digit's height. */
const BOLDEST_TRACEABLE = 0.2;

/** A supply of digits in one family of hands. */
export interface Writers {
  /** With `redrawn`, the glyph's strokes are faithful; without, only its scan need be. */
  digit(digit: number, chance: Chance, redrawn: boolean): Glyph;
}

export const outlinedWriters: Writers = {
  digit: (digit, chance) => drawOutline(chance.pick(DIGIT_OUTLINES[digit]), chance),
};

/** The digits of a set whose index passes `keep`, each traced when it is first drawn. */
export function scannedWriters(set: DigitSet, keep: (index: number) => boolean = () => true): Writers {
  const { pixels, labels, size } = set;
  const byDigit = Array.from({ length: 10 }, (): number[] => []);
  labels.forEach((label, index) => keep(index) && byDigit[label].push(index));
  const traced = new Map<number, Glyph>();
  const glyphAt = (index: number): Glyph => {
    const glyph =
      traced.get(index) ?? trace(pixels.subarray(index * size ** 2, (index + 1) * size ** 2), size);
    traced.set(index, glyph);
    return glyph;
  };
  return {
    digit(digit, chance, redrawn) {
      for (let tries = 1; ; tries++) {
        const glyph = glyphAt(chance.pick(byDigit[digit]));
        if (!redrawn || (glyph.scan?.thickness ?? 0) < BOLDEST_TRACEABLE || tries === 20) return glyph;
      }
    },
  };
}
