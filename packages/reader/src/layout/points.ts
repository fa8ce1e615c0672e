// A point changes an amount a hundredfold, so the network's points are checked against the marks.
import {
  digitHeight,
  gapBetween,
  type Glyph,
  heightOf,
  middleOf,
  overlapOf,
  type Row,
  toGlyph,
} from "./glyph.js";
import type { Page } from "./page.js";
import { quantile } from "./statistics.js";

/** Whether the marks of a row leave the points of its reading in doubt. */
export function doubtsPoints(text: string, row: Row, { leaders, skew }: Page): boolean {
  const size = digitHeight(row);
  const { digits, dots } = partsOf(row, size);
  if (/^\d+$/.test(text) && opensWithDot(row)) return true;

  // A dotted line's dots stay where they touch a digit, and one of them may have covered a point.
  const touches = (dot: Glyph): boolean =>
    digits.some((digit) => gapBetween(digit, dot) < size && overlapOf(digit, dot) > -0.1 * size);
  if (!leaders.some((mark) => touches(toGlyph(mark, skew)))) return false;
  const points = text.match(/[.,](?=.*\d)/g)?.length ?? 0;
  return dots.length !== points || (points === 0 && hasRoomForPoint(digits, size));
}

/** Whether a firm dot stands on the line just before the first digit. */
export function opensWithDot(row: Row): boolean {
  const size = digitHeight(row);
  const {
    digits: [first],
    dots,
  } = partsOf(row, size);
  return dots.some((dot) => {
    const isFirm = dot.mark.strength > 0.7 * first.mark.strength && heightOf(dot) >= first.mark.thickness;
    const gap = first.left - dot.right;
    return isFirm && gap > 0 && gap < 0.6 * size && Math.abs(dot.bottom - first.bottom) < 0.25 * size;
  });
}

/** A row's digits from the left, and the small, low marks that have a digit after them. */
function partsOf(row: Row, size: number): { digits: Row; dots: Row } {
  const digits = row.filter((glyph) => heightOf(glyph) > 0.5 * size).sort((a, b) => a.left - b.left);
  const isDot = (glyph: Glyph): boolean =>
    heightOf(glyph) < 0.4 * size &&
    digits.some((digit) => digit.left > glyph.left && glyph.top > middleOf(digit));
  return { digits, dots: row.filter(isDot) };
}

function hasRoomForPoint(digits: Row, size: number): boolean {
  const steps = digits
    .slice(1)
    .map(({ left, right }, i) => (left + right - digits[i].left - digits[i].right) / 2);
  return Math.max(...steps) > quantile(steps, 0.49, (step) => step) + 0.3 * size;
}
