import { type Box, pad } from "../image/box.js";
import { toGrey } from "../image/grey.js";
import type { Pixels } from "../image/pixels.js";
import { dropoutChannel } from "./dropout.js";
import { digitHeight, marksOf, prominence } from "./glyph.js";
import { isLegible } from "./legible.js";
import { boxOf, type Page, toPage, type View } from "./page.js";
import { findPens, type Pen } from "./pen.js";
import { maxBy } from "./statistics.js";

const FIRST_LOOK_PIXELS = 1_000_000;
const CLOSE_LOOK_PIXELS = 5_000_000;
const DISTANT_LOOK_PIXELS = 40_000;
/** The height in pixels at which digits read well. */
const CLEAR_HEIGHT = 24;
/** One polarity is taken for certain when it has this many times the other's evidence. */
const CERTAIN = 1.5;

/** Rival analyses of a region, likeliest first. Each is worked out only when it is asked for. */
export function* findPages(image: Required<Pixels>, region: Box): Generator<Page> {
  const view = { region, factor: factorFor(region, FIRST_LOOK_PIXELS) };
  const grey = toGrey(image, region, view.factor);
  const [pen, other] = findPens(grey);
  if (pen.evidence === 0) return;
  const first = closeIn(image, toPage(view, grey, pen), pen);
  yield first;
  if (other.evidence * CERTAIN > pen.evidence) yield closeIn(image, toPage(view, grey, other), other);

  const channel = dropoutChannel(image, first);
  if (channel !== undefined) yield closeIn(image, look(image, { ...view, channel }, pen), pen);

  // Chalk, crayon and pencil seen up close are crumbs, which join into strokes from afar.
  const factor = factorFor(region, DISTANT_LOOK_PIXELS);
  if (factor < 3) return;
  const distant = look(image, { region, factor }, pen);
  const rows = distant.rows.filter((row) => digitHeight(row) >= CLEAR_HEIGHT && isLegible(row, distant.ink));
  yield { ...distant, rows };
}

function factorFor({ width, height }: Box, pixels: number): number {
  return Math.ceil(Math.sqrt((width * height) / pixels));
}

function look(image: Required<Pixels>, view: View, { light }: Pen): Page {
  const grey = toGrey(image, view.region, view.factor, view.channel);
  return toPage(view, grey, findPens(grey).find((pen) => pen.light === light) as Pen);
}

/** Looks again at writing that was shrunk too far, and keeps the rows that are then legible. */
function closeIn(image: Required<Pixels>, first: Page, pen: Pen): Page {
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
  const marks = page.rows.flatMap(marksOf).filter((mark) => mark.strength > 0.25 * main[0].mark.strength);
  const region = pad(boxOf(page, marks), 2 * CLEAR_HEIGHT * page.factor, page.region);
  const wanted = Math.floor((page.factor * digitHeight(main)) / CLEAR_HEIGHT);
  const factor = Math.max(wanted, factorFor(region, CLOSE_LOOK_PIXELS));
  return factor < page.factor ? { region, factor, channel: page.channel } : undefined;
}

/** Whether a box runs out of the part that was looked at closely. The writing was all well inside it. */
function isCutOff(box: Box, part: Box, whole: Box): boolean {
  const [free, confined] = [pad(box, 1, whole), pad(box, 1, part)];
  return free.width > confined.width || free.height > confined.height;
}
