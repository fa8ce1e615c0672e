import type { Box } from "../image/box.js";
import { dilate } from "../image/morphology.js";
import { createPlane, invert, type Plane } from "../image/plane.js";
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
  const strip = sample(ink, angle, {
    x: Math.round(left - beside),
    y: Math.round(top - above),
    width: Math.round(right - left + 2 * beside),
    height: Math.round(bottom - top + 2 * above),
  });
  const crop = respace(strip, ink.faintest, size);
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

/** A box of the plane, in axes turned by `angle`. */
function sample({ plane: { data, width, height }, blank }: Ink, angle: number, box: Box): Plane {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const strip = createPlane(box.width, box.height);
  const out = strip.data.fill(blank);
  for (let v = box.y + 0.5, i = 0; v < box.y + box.height; v++) {
    for (let u = box.x + 0.5; u < box.x + box.width; u++, i++) {
      const x = u * cos - v * sin - 0.5;
      const y = u * sin + v * cos - 0.5;
      if (x < 0 || y < 0 || x > width - 1 || y > height - 1) continue;
      const across = x - Math.floor(x);
      const down = y - Math.floor(y);
      const at = Math.floor(y) * width + Math.floor(x);
      const next = across > 0 ? 1 : 0;
      const below = down > 0 ? at + width : at;
      const upper = data[at] + across * (data[at + next] - data[at]);
      const lower = data[below] + across * (data[below + next] - data[below]);
      out[i] = upper + down * (lower - upper) + 0.5;
    }
  }
  return strip;
}
