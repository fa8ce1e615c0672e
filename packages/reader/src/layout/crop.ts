import { dilate } from "../image/morphology.js";
import { createPlane, invert, type Plane } from "../image/plane.js";
import type { Ink } from "./ink.js";
import { digitHeight, heightOf, middleOf, type Row, toGlyph } from "./glyph.js";
import { quantile, sum } from "./statistics.js";

// In digit heights.
const MARGIN = 0.14;
const SIDE_MARGIN = 0.3;
const USUAL_GAP = 0.4;
const WIDEST_GAP = 1.5;
const THINNEST_STROKE = 1 / 18;

/** A row as the recogniser likes it: level, evenly lit, dark on light, with wide gaps closed up. */
export function cropRow(ink: Ink, row: Row, skew: number): Plane {
  const angle = skew + tiltOf(row);
  const level = row.map(({ mark }) => toGlyph(mark, angle)).sort((a, b) => a.left - b.left);
  const size = digitHeight(level);
  const [top, bottom] = bandOf(level, size);
  const columns = chooseColumns(level, size);
  const margin = MARGIN * (bottom - top);
  const crop = sample(ink, columns, Math.round(top - margin), Math.round(bottom - top + 2 * margin), angle);
  // A hairline would all but vanish when the crop is shrunk to the network's height.
  const thickness = quantile(row, 0.5, ({ mark }) => mark.thickness, heightOf);
  const growth = Math.floor((THINNEST_STROKE * (bottom - top) - thickness) / 2);
  return invert(growth > 0 ? dilate(crop, growth) : crop);
}

/** How far this row leans from the page's angle. It is damped, as a few digits say little. */
function tiltOf(row: Row): number {
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) > 0.6 * size);
  const centre = sum(digits, ({ left, right }) => (left + right) / 2) / digits.length;
  const rise = sum(digits, (glyph) => ((glyph.left + glyph.right) / 2 - centre) * middleOf(glyph));
  return Math.atan(
    rise / (sum(digits, ({ left, right }) => ((left + right) / 2 - centre) ** 2) + 8 * size * size),
  );
}

function bandOf(row: Row, size: number): [number, number] {
  const parts = row.filter(({ mark }) => Math.max(mark.width, mark.height) > 0.25 * size);
  return [Math.min(...parts.map(({ top }) => top)), Math.max(...parts.map(({ bottom }) => bottom))];
}

/** The positions along the row to sample. Gaps shrink in proportion, so those between groups stay the widest. */
function chooseColumns(row: Row, size: number): number[] {
  const gaps: { from: number; to: number }[] = [];
  let reached = row[0].right;
  for (const { left, right } of row) {
    if (left > reached) gaps.push({ from: reached, to: left });
    reached = Math.max(reached, right);
  }
  const usual = quantile(gaps, 0.49, ({ from, to }) => to - from);
  const shrink = gaps.length > 1 ? Math.min(1, (USUAL_GAP * size) / usual) : 1;
  const columns: number[] = [];
  let along = Math.round(row[0].left - SIDE_MARGIN * size);
  for (const { from, to } of gaps) {
    const kept = Math.min(shrink * (to - from), WIDEST_GAP * size);
    while (along < from + kept / 2) columns.push(along++);
    along = Math.max(along, Math.round(to - kept / 2));
  }
  while (along < reached + SIDE_MARGIN * size) columns.push(along++);
  return columns;
}

function sample({ plane, blank }: Ink, columns: number[], top: number, rows: number, angle: number): Plane {
  const { data, width, height } = plane;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const crop = createPlane(columns.length, rows);
  for (let row = 0, out = 0; row < rows; row++) {
    for (let column = 0; column < columns.length; column++, out++) {
      const x = (columns[column] + 0.5) * cos - (top + row + 0.5) * sin - 0.5;
      const y = (columns[column] + 0.5) * sin + (top + row + 0.5) * cos - 0.5;
      if (x < 0 || y < 0 || x > width - 1 || y > height - 1) {
        crop.data[out] = blank;
        continue;
      }
      const at = Math.floor(y) * width + Math.floor(x);
      const right = x % 1 > 0 ? 1 : 0;
      const below = y % 1 > 0 ? at + width : at;
      const upper = data[at] + (x % 1) * (data[at + right] - data[at]);
      const lower = data[below] + (x % 1) * (data[below + right] - data[below]);
      crop.data[out] = upper + (y % 1) * (lower - upper) + 0.5;
    }
  }
  return crop;
}
