import type { Plane } from "../image/plane.js";
import { putIntegers, putPlane, takeIntegers, takePlane, withPasses } from "../passes.js";
import { respace } from "./gaps.js";
import type { Ink } from "./ink.js";
import { digitHeight, heightOf, middleOf, type Row, toGlyph } from "./glyph.js";
import { quantile, sum } from "./statistics.js";

// In digit heights.
const MARGIN = 0.12;
const SIDE_MARGIN = 0.5;
const THINNEST_STROKE = 1 / 18;

/** A row as the recogniser likes it: level, evenly lit, dark on light, and evenly spaced. */
export function cropRow(ink: Ink, row: Row, skew: number): Plane {
  const angle = skew + tiltOf(row);
  const level = row.map(({ mark }) => toGlyph(mark, angle));
  const size = digitHeight(level);
  const [top, bottom] = bandOf(level, size);
  const [left, right] = [
    Math.min(...level.map((glyph) => glyph.left)),
    Math.max(...level.map((glyph) => glyph.right)),
  ];
  const [above, beside] = [MARGIN * (bottom - top), SIDE_MARGIN * size];
  const box = [left - beside, top - above, right - left + 2 * beside, bottom - top + 2 * above].map(
    Math.round,
  );
  // A hairline would all but vanish when the crop is shrunk to the network's height.
  const thickness = quantile(row, 0.5, ({ mark }) => mark.thickness, heightOf);
  const growth = Math.max(0, Math.floor((THINNEST_STROKE * (bottom - top) - thickness) / 2));
  return withPasses((passes) => {
    const strip = passes.sample(putPlane(ink.plane), ink.blank, Math.cos(angle), Math.sin(angle), ...box);
    const columns = respace(takeIntegers(passes.inkedColumns(strip, ink.faintest)), size);
    const crop = passes.pickColumns(strip, putIntegers(columns));
    return takePlane(passes.invert(passes.dilate(crop, growth, growth)));
  });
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
