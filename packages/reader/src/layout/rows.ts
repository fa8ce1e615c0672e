import { splitBridges } from "./bridges.js";
import { absorbFragments } from "./fragments.js";
import {
  bandNear,
  gapBetween,
  type Glyph,
  heightOf,
  middleOf,
  overlapOf,
  type Row,
  toGlyph,
} from "./glyph.js";
import type { Mark } from "./marks.js";
import { likeness } from "./statistics.js";

/** In digit heights. */
const WIDEST_GAP = 12;

/** Chains marks of like size into rows, nearest neighbours first, then gives each row its dots and fragments. */
export function findRows(marks: readonly Mark[], suspects: readonly Mark[], angle: number): Row[] {
  const glyphs = splitBridges(
    marks.map((mark) => toGlyph(mark, angle)),
    angle,
  );
  const rowOf = new Map(glyphs.map((glyph) => [glyph, [glyph]]));
  for (const [a, b] of findNeighbours(glyphs)) {
    const [row, other] = [rowOf.get(a) as Row, rowOf.get(b) as Row];
    if (row === other || !continues(row, a, other, b)) continue;
    for (const glyph of other) rowOf.set(glyph, row);
    row.push(...other);
  }
  return absorbFragments(
    [...new Set(rowOf.values())],
    suspects.map((mark) => toGlyph(mark, angle)),
  );
}

function findNeighbours(glyphs: readonly Glyph[]): [Glyph, Glyph, number][] {
  const sorted = glyphs.toSorted((a, b) => a.top - b.top);
  const pairs: [Glyph, Glyph, number][] = [];
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].top < a.bottom; j++) {
      const b = sorted[j];
      const tall = Math.max(heightOf(a), heightOf(b));
      const gap = gapBetween(a, b) / tall;
      if (gap > (a.mark.shaped && b.mark.shaped ? WIDEST_GAP : WIDEST_GAP / 3)) continue;
      const low = Math.min(heightOf(a), heightOf(b));
      if (low < 0.45 * tall || overlapOf(a, b) < 0.4 * low) continue;
      if (likeness(a.mark.strength, b.mark.strength) < (gap > 1 ? 0.55 : 0.4)) continue;
      if (likeness(a.mark.thickness, b.mark.thickness) < 0.3) continue;
      pairs.push([a, b, Math.max(0, gap) + (3 * Math.abs(middleOf(a) - middleOf(b))) / tall]);
    }
  });
  return pairs.sort((p, q) => p[2] - q[2]);
}

function continues(row: Row, end: Glyph, other: Row, start: Glyph): boolean {
  const [a, b] = [bandNear(row, start), bandNear(other, end)];
  const isFar = gapBetween(end, start) > 2 * Math.max(heightOf(a), heightOf(b));
  const low = Math.min(heightOf(a), heightOf(b));
  return overlapOf(a, b) > 0.35 * low && likeness(heightOf(a), heightOf(b)) > (isFar ? 0.55 : 0.35);
}
