import { type Box, enclose, pad } from "../image/box.js";
import { toGrey } from "../image/grey.js";
import type { Pixels } from "../image/pixels.js";
import { invert, type Plane } from "../image/plane.js";
import { findInk, type Ink } from "./ink.js";
import type { Mark } from "./marks.js";
import { findPens } from "./pen.js";
import { digitHeight, heightOf, marksOf, prominence, type Row } from "./glyph.js";
import { findRows } from "./rows.js";
import { separateWriting } from "./rules.js";
import { findSkew } from "./skew.js";
import { maxBy } from "./statistics.js";

/** A region of an image, with its rows of writing found. Planes and rows are `factor` times smaller than it. */
export interface Page {
  region: Box;
  factor: number;
  /** Dark on light, but otherwise untouched. */
  grey: Plane;
  ink: Ink;
  /** The ink without rules and boxes. */
  writing: Ink;
  skew: number;
  rows: Row[];
  /** False where part of `grey` is not to be read, as around a form's field. */
  isWhole: boolean;
}

const FIRST_LOOK_PIXELS = 1_000_000;
const CLOSE_LOOK_PIXELS = 5_000_000;
/** Digit heights in pixels: enough to read well, and too few to read at all. */
const CLEAR_HEIGHT = 20;
const LEAST_HEIGHT = 7;
const MOST_MARKS = 6000;
/** One polarity is taken for certain when it has this many times the other's evidence. */
const CERTAIN = 1.5;

/** The region as a page for each polarity that is plausible, likelier first. Each is worked out when asked for. */
export function* findPages(image: Required<Pixels>, region: Box): Generator<Page> {
  const factor = factorFor(region, FIRST_LOOK_PIXELS);
  const grey = toGrey(image, region, factor);
  const pens = findPens(grey);
  for (const { light, evidence, width } of pens) {
    if (evidence * CERTAIN <= pens[0].evidence) return;
    let page = analyse(light ? invert(grey) : grey, region, factor, width);
    for (let closer = closerLook(page); closer; closer = closerLook(page)) {
      const detail = toGrey(image, closer.region, closer.factor);
      const pen = findPens(detail).find((other) => other.light === light);
      page = analyse(light ? invert(detail) : detail, closer.region, closer.factor, pen?.width ?? width);
      page.rows = page.rows.filter((row) => !isCutOff(boxOf(page, marksOf(row)), page.region, region));
    }
    yield { ...page, rows: page.rows.filter(isLegible) };
  }
}

/** Where marks of a page lie in the image. */
export function boxOf({ region, factor }: Page, marks: readonly Mark[]): Box {
  const { x, y, width, height } = enclose(marks);
  const box = {
    x: region.x + x * factor,
    y: region.y + y * factor,
    width: width * factor,
    height: height * factor,
  };
  return pad(box, 0, region);
}

function factorFor({ width, height }: Box, pixels: number): number {
  return Math.ceil(Math.sqrt((width * height) / pixels));
}

function analyse(grey: Plane, region: Box, factor: number, penWidth: number): Page {
  const ink = findInk(grey, penWidth);
  const { writing, marks: all } = separateWriting(ink);
  const marks = all
    .filter((mark) => mark.area >= 3 && mark.strength > 1.25 * (ink.faintest - ink.blank))
    .sort((a, b) => b.area * b.strength - a.area * a.strength)
    .slice(0, MOST_MARKS);
  const skew = findSkew(marks);
  return { region, factor, grey, ink, writing, skew, rows: findRows(marks, skew), isWhole: true };
}

/** Where to look again, and how finely, if the writing was shrunk too far. */
function closerLook(page: Page): { region: Box; factor: number } | undefined {
  const main = maxBy(page.rows, prominence);
  if (!main || page.factor === 1 || digitHeight(main) >= CLEAR_HEIGHT) return undefined;
  const strength = main[0].mark.strength;
  const marks = page.rows.flatMap(marksOf).filter((mark) => mark.strength > 0.4 * strength);
  const region = pad(boxOf(page, marks), 2 * CLEAR_HEIGHT * page.factor, page.region);
  const wanted = Math.floor((page.factor * digitHeight(main)) / CLEAR_HEIGHT);
  const factor = Math.max(wanted, factorFor(region, CLOSE_LOOK_PIXELS));
  return factor < page.factor ? { region, factor } : undefined;
}

/** Whether a box runs out of the part that was looked at closely. The writing was all well inside it. */
function isCutOff(box: Box, part: Box, whole: Box): boolean {
  const [around, outer] = [pad(box, 1, whole), pad(box, 1, part)];
  return around.width > outer.width || around.height > outer.height;
}

/** Whether a row has anything tall enough to be a digit that is made of strokes, unlike a blot or a hole. */
export function isLegible(row: Row): boolean {
  return row.some((glyph) => heightOf(glyph) >= Math.max(LEAST_HEIGHT, 3 * glyph.mark.thickness));
}
