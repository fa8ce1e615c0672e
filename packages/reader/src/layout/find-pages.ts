import type { Box } from "../image/box.js";
import { toGrey } from "../image/grey.js";
import type { Pixels } from "../image/pixels.js";
import { invert } from "../image/invert.js";
import type { Plane } from "../image/plane.js";
import type { Band } from "./bands.js";
import { dropoutChannel } from "./dropout.js";
import { erase } from "./erase.js";
import { isFilled, plainField, possibleField } from "./field.js";
import { digitHeight, type Glyph, heightOf, type Row } from "./glyph.js";
import { isLegible, LEAST_HEIGHT } from "./legible.js";
import { CLEAR_HEIGHT, closeIn, factorFor, look } from "./looks.js";
import { boxOf, type Page, toPage } from "./page.js";
import { findPens } from "./pen.js";
import { findBand } from "./veils.js";

const FIRST_LOOK_PIXELS = 1_000_000;
const DISTANT_LOOK_PIXELS = 40_000;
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
  const whole = toPage(view, grey, pen);
  const unveiled = plain || pen.light ? undefined : unveil(image, whole);
  if (unveiled) yield unveiled;
  // With writing found under the band, nothing so tall is a digit.
  const rows = whole.rows.filter((row) => !unveiled?.band || fitsUnder(unveiled.band, row, whole));
  const first = closeIn(image, { ...whole, rows }, pen);
  const possible = plain || unveiled ? undefined : possibleField(first);
  const uncut = possible && { line: first.grey, box: boxOf(first, [possible]) };
  const fills = isCertain && isFilled(first, pen);
  if (uncut && fills) yield { ...uncut, isPlain: true };
  yield first;
  if (uncut && !fills) yield { ...uncut, isPlain: false };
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

/** The page without a band that crosses its writing, if that leaves digits too small to have been taken with it. */
function unveil(image: Required<Pixels>, whole: Page): Page | undefined {
  const { region, factor } = whole;
  const found = findBand(whole);
  if (!found) return undefined;
  const band = { ...found, reach: found.reach * factor };
  const dark = { light: false };
  const page = shapedOnly(closeIn(image, look(image, { region, factor, band }, dark), dark));
  const fitting = page.rows.filter((row) => fitsUnder(band, row, page));
  return fitting.length > 0 ? { ...page, rows: fitting } : undefined;
}

const fitsUnder = ({ reach }: Band, row: Row, { factor }: Page): boolean =>
  digitHeight(row) * factor < 1.7 * reach;

/** A last resort must find more than a bar, or any edge would become a 1. */
function shapedOnly(page: Page, leastHeight = 0): Page {
  const isDigit = (glyph: Glyph): boolean => glyph.mark.shaped && heightOf(glyph) >= leastHeight;
  return { ...page, rows: page.rows.filter((row) => row.some(isDigit) && isLegible(row, page.ink)) };
}
