import { type Box, enclose } from "../image/box.js";
import type { Plane } from "../image/plane.js";
import { digitHeight, marksOf, prominence } from "./glyph.js";
import type { Page } from "./page.js";
import type { Pen } from "./pen.js";
import { opensWithDot } from "./points.js";
import { maxBy, sum } from "./statistics.js";
import { isIntruder } from "./veils.js";

// An image that is cropped to one line already is best read as it stands: on patterned paper the network tells
// writing from background far better than a threshold does.

/** Thinner strokes than this share of the height would fade when the image is shrunk for the network. */
const HAIRLINE = 1 / 50;
/** Trimming an image as low as this, in pixels, would show the network nothing more. */
const LOW = 32;

/** The writing's box, if its strokes alone show that one line fills the image. This spares all other analysis. */
export function plainField({ height }: Plane, { usualWidth, box, startsLow, crossed }: Pen): Box | undefined {
  if (usualWidth < HAIRLINE * height) return undefined;
  const least = 0.2 * Math.max(...crossed);
  const filled = crossed.filter((count) => count > least).length / crossed.length;
  // A lone bar down a tall image may be a 1, or a shadow across small writing.
  const isBar = height > 2 * LOW && crossed.filter((count) => count > 1).length < crossed.length / 2;
  const isField = height <= LOW ? filled > 0.3 : filled > 0.5 && !hasGap(crossed) && !isBar;
  // So near the edge, the network would pass over a point as dirt.
  return isField && !startsLow ? box : undefined;
}

/** Whether some rows cross far fewer strokes than rows both above and below them, as between two lines. */
function hasGap(crossed: readonly number[]): boolean {
  const pairs = crossed.slice(1).map((count, i) => count + crossed[i]);
  const below = pairs.slice();
  for (let i = below.length - 2; i >= 0; i--) below[i] = Math.max(below[i], below[i + 1]);
  let above = 0;
  return pairs.some((count, i) => count < 0.4 * Math.min((above = Math.max(above, count)), below[i]));
}

/** The writing's box, if the page's main row is tall enough for the image to be a field after all. */
export function possibleField(page: Page): Box | undefined {
  const { grey, rows } = page;
  const main = maxBy(rows, prominence);
  if (!main || enclose(marksOf(main)).height < 0.4 * grey.height || isIntruder(main, page)) return undefined;
  if (opensWithDot(main)) return undefined;
  const isAlone = sum(rows, prominence) < 1.1 * prominence(main);
  return enclose(marksOf(isAlone ? main : rows.flat()));
}

/** Whether the page's only row fills it, though its strokes alone left that open, as they do among rules. */
export function isFilled({ grey, rows, skew }: Page, { usualWidth }: Pen): boolean {
  if (rows.length !== 1 || Math.abs(skew) > 0.15 || usualWidth < HAIRLINE * grey.height) return false;
  return enclose(marksOf(rows[0])).height >= 0.55 * grey.height && digitHeight(rows[0]) >= 0.35 * grey.height;
}
