import type { Mark } from "./marks.js";
import { quantile, sum } from "./statistics.js";

/** A mark's extent in axes turned to follow the writing. */
export interface Glyph {
  mark: Mark;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The glyphs of one line of writing. */
export type Row = Glyph[];

export function toGlyph(mark: Mark, angle: number): Glyph {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const glyph = { mark, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let i = 0; i < mark.runs.length; i += 3) {
    const y = mark.runs[i] + 0.5;
    const first = mark.runs[i + 1] + 0.5;
    const last = mark.runs[i + 2] - 0.5;
    glyph.left = Math.min(glyph.left, first * cos + y * sin - 0.5);
    glyph.right = Math.max(glyph.right, last * cos + y * sin + 0.5);
    glyph.top = Math.min(glyph.top, y * cos - Math.max(first * sin, last * sin) - 0.5);
    glyph.bottom = Math.max(glyph.bottom, y * cos - Math.min(first * sin, last * sin) + 0.5);
  }
  return glyph;
}

export const heightOf = ({ top, bottom }: Glyph): number => bottom - top;
export const middleOf = ({ top, bottom }: Glyph): number => (top + bottom) / 2;
export const gapBetween = (a: Glyph, b: Glyph): number => Math.max(a.left - b.right, b.left - a.right);
export const overlapOf = (a: Glyph, b: Glyph): number =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
export const marksOf = (row: Row): Mark[] => row.map(({ mark }) => mark);
export const inkOf = (row: Row): number => sum(row, ({ mark }) => mark.area * mark.strength);

/** How much a row stands out as writing. */
export const prominence = (row: Row): number =>
  sum(row, ({ mark }) => mark.strength ** 2 * Math.sqrt(mark.area) * (mark.shaped ? 1 : 0.05));

/** A measure of a row's typical digit. Dots and crumbs have little say in it. */
export function typical(row: Row, valueOf: (glyph: Glyph) => number): number {
  return quantile(row, 0.5, valueOf, (glyph) => heightOf(glyph) ** 2 * glyph.mark.strength);
}

export const strengthOf = (row: Row): number => typical(row, ({ mark }) => mark.strength);
export const digitHeight = (row: Row): number => typical(row, heightOf);

/** The row's nearest glyph, with the top and bottom that are usual there. One long tail does not move them. */
export function bandNear(row: Row, glyph: Glyph): Glyph {
  if (row.length === 1) return row[0];
  const near = row.toSorted((a, b) => gapBetween(a, glyph) - gapBetween(b, glyph)).slice(0, 5);
  const top = quantile(near, 0.49, (other) => other.top, heightOf);
  return { ...near[0], top, bottom: quantile(near, 0.51, (other) => other.bottom, heightOf) };
}
