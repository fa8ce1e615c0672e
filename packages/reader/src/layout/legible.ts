import { pad } from "../image/box.js";
import { heightOf, type Row } from "./glyph.js";
import { contrast, type Ink } from "./ink.js";
import type { Mark } from "./marks.js";

export const LEAST_HEIGHT = 7;
/** A mark's height times its strength in units of the faintest ink: a small digit must be clear, a faint one large. */
const LEAST_PRESENCE = 28;

export function isVisible(mark: Mark, { faintest, blank }: Ink): boolean {
  return mark.area >= 3 && mark.strength >= 1.25 * (faintest - blank);
}

/** Whether a mark is more likely part of the scene than from a pen. It then counts only beside other writing. */
export function isSuspect(mark: Mark, ink: Ink): boolean {
  const isPenned = mark.shaped && Math.max(mark.width, mark.height) > 5 * mark.thickness;
  if (isPenned || mark.height > 0.6 * ink.plane.height) return false;
  return isTexture(mark, ink) || isTipOfShadow(mark, ink);
}

/** Writing has bare paper around it, where a streak of wood grain has more of the same. */
export function isTexture(mark: Mark, { plane: { data, width, height }, blank }: Ink): boolean {
  const around = pad(mark, 3 * mark.thickness + 3, { x: 0, y: 0, width, height });
  const step = Math.ceil(Math.sqrt(around.width * around.height) / 24);
  const level = blank + 0.17 * mark.strength;
  let balance = 0;
  for (let y = around.y; y < around.y + around.height; y += step) {
    for (let x = around.x; x < around.x + around.width; x += step)
      balance += data[y * width + x] > level ? 1 : -1;
  }
  return balance > 0;
}

/** The corners of anything broad and dark are narrow enough to pass for ink, but are no darker than the rest of it. */
function isTipOfShadow(mark: Mark, ink: Ink): boolean {
  const { data, width, height } = ink.paper;
  let [darkest, lightest] = [255, 0];
  for (const y of [mark.y - 3, mark.y + (mark.height >> 1), mark.y + mark.height + 2]) {
    for (const x of [mark.x - 3, mark.x + (mark.width >> 1), mark.x + mark.width + 2]) {
      const paper = data[Math.min(height - 1, Math.max(0, y)) * width + Math.min(width - 1, Math.max(0, x))];
      darkest = Math.min(darkest, paper);
      lightest = Math.max(lightest, paper);
    }
  }
  return contrast(darkest, lightest) > 0.85 * mark.strength;
}

/** Whether a row has anything that could be a digit: tall enough, and made of strokes, unlike a blot or a hole. */
export function isLegible(row: Row, { plane, faintest, blank }: Ink): boolean {
  // A bold digit that fills its image leaves too little paper to judge it by.
  if (row.some((glyph) => heightOf(glyph) >= Math.max(LEAST_HEIGHT, 0.7 * plane.height))) return true;
  return row.some(
    (glyph) =>
      heightOf(glyph) >= Math.max(LEAST_HEIGHT, 3 * glyph.mark.thickness) &&
      heightOf(glyph) * glyph.mark.strength >= LEAST_PRESENCE * (faintest - blank),
  );
}
