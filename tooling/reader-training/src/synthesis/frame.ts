import { HEIGHT } from "../../../../packages/reader/src/recognise/input.js";
import type { Chance } from "../chance.js";
import type { Bounds } from "../glyphs/glyph.js";
import type { Affine } from "./compose.js";
import { digitMarks } from "./flaws.js";
import type { Hand } from "./hand.js";
import { extentOf, type Writing } from "./writing.js";

/** A crop: how digit heights map to its pixels, and its width. */
export interface Frame {
  map: Affine;
  width: number;
}

/** Longer lines are squeezed to this many pixels. */
const WIDEST = 216;

/** Where the writing lies in the crop. */
export function anyFrame(
  bounds: Bounds,
  hand: Hand,
  { single, inCell }: { single: boolean; inCell: boolean },
  chance: Chance,
): Frame {
  const tall = Math.max(0.7, bounds.bottom - bounds.top) + 0.1;
  const wanted = hand.pitch
    ? chance.uniform(0.48, 0.85)
    : chance.happens(0.9)
      ? chance.uniform(0.68, inCell ? 0.92 : 1.08)
      : chance.uniform(0.48, 0.66);
  // Smaller digits than this, and crowded ones sooner, are past reading.
  const smallest = (hand.gap < 0.1 ? 17.5 : 15) / Math.min(1, Math.sqrt(hand.stretch));
  const filled = Math.max(wanted, Math.min(1.02, (smallest * tall) / HEIGHT));
  const scale = (filled * HEIGHT) / tall;
  const top = (1 - filled) * HEIGHT * (0.5 + chance.spread(0.17)) + 0.05 * scale;
  const across = bounds.right - bounds.left;
  const square = single && chance.happens(0.5) ? Math.max(2, (HEIGHT - across * scale) / 2) : 0;
  const margin = (): number =>
    square
      ? square + chance.spread(0.7)
      : chance.happens(inCell ? 0.5 : 0.7)
        ? chance.uniform(hand.pitch ? 4 : 1, 10)
        : chance.uniform(10, chance.happens(0.8) ? 18 : 28);
  const [left, right] = [margin(), margin()];
  const scaleX = Math.min(scale, (WIDEST - left - right) / across);
  return {
    map: {
      xx: scaleX,
      xy: 0,
      yx: 0,
      yy: scale,
      dx: left - bounds.left * scaleX,
      dy: top - bounds.top * scale,
    },
    width: Math.max(8, Math.floor(left + across * scaleX + right)),
  };
}

/** The frame moved in so that it cuts the first digit, the last, or the tops or feet of all. That is a flaw. */
export function cutOff(writing: Writing, { map, width }: Frame, chance: Chance): Frame {
  const { symbols } = writing;
  const digits = digitMarks(writing);
  if (digits.length < 2) return { map, width };
  if (chance.happens(0.2)) {
    const { top, bottom } = extentOf(digits);
    const lost = chance.uniform(0.33, 0.5) * (bottom - top);
    symbols[symbols.length - 1] += "|";
    const dy = chance.happens(0.5) ? -(top + lost) * map.yy : HEIGHT - (bottom - lost) * map.yy;
    return { map: { ...map, dy }, width };
  }
  const isFirst = chance.happens(0.45);
  const digit = digits[isFirst ? 0 : digits.length - 1];
  const { left, right } = extentOf([digit]);
  if (right - left < 0.35) return { map, width };
  const kept = chance.uniform(0.25, 0.68) * (right - left);
  const edge = Math.round((isFirst ? right - kept : left + kept) * map.xx + map.dx);
  symbols.fill("", isFirst ? 0 : digit.position, isFirst ? digit.position : undefined)[digit.position] = "|";
  return isFirst
    ? { map: { ...map, dx: map.dx - edge }, width: Math.max(8, width - edge) }
    : { map, width: Math.max(8, edge) };
}
