import { type Box, pad } from "../image/box.js";
import { toGrey } from "../image/grey.js";
import type { Pixels } from "../image/pixels.js";
import { withoutBand } from "./bands.js";
import { digitHeight, marksOf, prominence, strengthOf } from "./glyph.js";
import { isLegible } from "./legible.js";
import { boxOf, type Page, toPage, type View } from "./page.js";
import { findPens, type Pen } from "./pen.js";
import { maxBy } from "./statistics.js";

/** The height in pixels at which digits read well. */
export const CLEAR_HEIGHT = 24;
const CLOSE_LOOK_PIXELS = 5_000_000;

/** How many times to shrink a region for it to have at most `pixels`. */
export function factorFor({ width, height }: Box, pixels: number): number {
  return Math.ceil(Math.sqrt((width * height) / pixels));
}

/** Analyses another view, in the polarity of a pen that is already known. */
export function look(image: Required<Pixels>, view: View, { light }: Pick<Pen, "light">): Page {
  const { region, factor, channel, band } = view;
  let grey = toGrey(image, region, factor, channel);
  if (band) grey = withoutBand(grey, { ...band, reach: band.reach / factor });
  return toPage(view, grey, findPens(grey).find((pen) => pen.light === light) as Pen);
}

/** Looks again at writing that was shrunk too far, and keeps the rows that are then legible. */
export function closeIn(image: Required<Pixels>, first: Page, pen: Pick<Pen, "light">): Page {
  let page = first;
  for (let view = closerView(page); view; view = closerView(page)) {
    const closer = look(image, view, pen);
    const rows = closer.rows.filter(
      (row) => !isCutOff(boxOf(closer, marksOf(row)), closer.region, first.region),
    );
    page = { ...closer, rows };
  }
  return { ...page, rows: page.rows.filter((row) => isLegible(row, page.ink)) };
}

function closerView(page: Page): View | undefined {
  const main = maxBy(page.rows, prominence);
  if (!main || page.factor === 1 || digitHeight(main) >= CLEAR_HEIGHT) return undefined;
  const marks = page.rows.flatMap(marksOf).filter((mark) => mark.strength > 0.25 * strengthOf(main));
  const region = pad(boxOf(page, marks), 2 * CLEAR_HEIGHT * page.factor, page.region);
  const wanted = Math.floor((page.factor * digitHeight(main)) / CLEAR_HEIGHT);
  const factor = Math.max(wanted, factorFor(region, CLOSE_LOOK_PIXELS));
  return factor < page.factor ? { region, factor, channel: page.channel, band: page.band } : undefined;
}

/** Whether a box runs out of the part that was looked at closely. The writing was all well inside it. */
function isCutOff(box: Box, part: Box, whole: Box): boolean {
  const [free, confined] = [pad(box, 1, whole), pad(box, 1, part)];
  return free.width > confined.width || free.height > confined.height;
}
