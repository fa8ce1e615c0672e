import { type Box, pad } from "../image/box.js";
import { toGrey } from "../image/grey.js";
import type { Pixels } from "../image/pixels.js";
import { invert, type Plane } from "../image/plane.js";
import { plainField, possibleField } from "./field.js";
import { erase } from "./erase.js";
import { dropoutChannel } from "./dropout.js";
import { digitHeight, type Glyph, heightOf, marksOf, prominence, strengthOf } from "./glyph.js";
import { isLegible, LEAST_HEIGHT } from "./legible.js";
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

/** An image to be read whole, as one line. `box` is where its writing is. */
export interface Uncut {
  line: Plane;
  box: Box;
  /** Whether this is the likeliest way to read it, and not a last resort. */
  isPlain: boolean;
}

/** Rival analyses of a region, likeliest first. Each is worked out only when it is asked for. */
export function* findPages(image: Required<Pixels>, region: Box): Generator<Page | Uncut> {
  if (region.height < LEAST_HEIGHT) return;
  const view = { region, factor: factorFor(region, FIRST_LOOK_PIXELS) };
  const grey = toGrey(image, region, view.factor);
  const [pen, other] = findPens(grey);
  if (pen.evidence === 0) return;
  const isCertain = pen.evidence > CERTAIN * other.evidence;

  const plain = isCertain ? plainField(grey, pen) : undefined;
  if (plain) yield { line: pen.light ? invert(grey) : grey, box: boxOf(view, [plain]), isPlain: true };
  const first = closeIn(image, toPage(view, grey, pen), pen);
  yield first;
  const possible = plain ? undefined : possibleField(first);
  if (possible) yield { line: first.grey, box: boxOf(first, [possible]), isPlain: false };
  if (!isCertain) yield closeIn(image, toPage(view, grey, other), other);

  const channel = dropoutChannel(image, first);
  if (channel !== undefined) yield shapedOnly(closeIn(image, look(image, { ...view, channel }, pen), pen));

  // The network reads through rules better than through their stumps, but can take the side of a box for a 1.
  const posts = first.rules.filter(({ standing }) => standing);
  if (posts.length > 0 && !plain) yield { ...first, ink: erase(first.ink, posts) };

  // A band of shadow can pass for a very broad stroke, and hide the writing in it.
  const finePen = { ...pen, width: Math.ceil(Math.min(grey.width, grey.height) / 100) };
  if (pen.width > 5 * finePen.width && !plain)
    yield shapedOnly(closeIn(image, toPage(view, grey, finePen), pen));

  // Chalk, crayon and pencil seen up close are crumbs, which join into strokes from afar.
  const factor = factorFor(region, DISTANT_LOOK_PIXELS);
  if (factor >= 3) yield shapedOnly(look(image, { region, factor }, pen), CLEAR_HEIGHT);
}

/** A last resort must find more than a bar, or any edge would become a 1. */
function shapedOnly(page: Page, leastHeight = 0): Page {
  const isDigit = (glyph: Glyph): boolean => glyph.mark.shaped && heightOf(glyph) >= leastHeight;
  return { ...page, rows: page.rows.filter((row) => row.some(isDigit) && isLegible(row, page.ink)) };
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
  const marks = page.rows.flatMap(marksOf).filter((mark) => mark.strength > 0.25 * strengthOf(main));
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
