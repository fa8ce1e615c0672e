import {
  digitHeight,
  gapBetween,
  overlapOf,
  heightOf,
  prominence,
  type Row,
  strengthOf,
  typical,
} from "./layout/glyph.js";
import { isTexture } from "./layout/legible.js";
import type { Page } from "./layout/page.js";
import { likeness } from "./layout/statistics.js";
import type { Recognition } from "./recognise/index.js";

export interface Reading extends Recognition {
  row: Row;
}

interface Traits {
  size: number;
  strength: number;
  paper: number;
  isOnTexture: boolean;
  /** How many of its digits are more than a bar. */
  shaped: number;
  /** Whether the image's edge cuts it. */
  cut: boolean;
}

/** How many of the most prominent rows are tried for a number. */
const CANDIDATES = 8;

/**
 * Reads a page's rows, but for dirt, edges, wood grain and the other side showing through. The most prominent
 * number shows what writing looks like here. A row like it is kept however badly it reads; the less alike a row
 * is, the better it must read.
 */
export function readRows(page: Page, read: (row: Row) => Reading): Reading[] {
  const rows = page.rows.toSorted((a, b) => prominence(b) - prominence(a));
  const readings = new Map<Row, Reading>();
  const readOnce = (row: Row): Reading =>
    readings.get(row) ?? (readings.set(row, read(row)).get(row) as Reading);
  const main = rows.slice(0, CANDIDATES).find((row) => readOnce(row).writing > 0.7) ?? rows[0];
  if (!main) return [];
  const model = traitsOf(page, main);
  if (readOnce(main).confidence < (model.shaped === 0 ? 0.3 : model.isOnTexture ? 0.05 : 0)) return [];
  const isKept = (row: Row): boolean =>
    row === main || (!liesWithin(row, main) && isWriting(traitsOf(page, row), model, () => readOnce(row)));
  return doubtFlukes(rows.filter(isKept).map(readOnce));
}

/** The network cannot see what went wrong around it. Such a reading is right about half as often as it thinks. */
export function suspected<R extends Recognition>(reading: R): R {
  return { ...reading, confidence: reading.confidence / 2, accepted: false };
}

/** Among many marks that are not numbers, a few look like a digit or two by chance: an O, an l, a crack. */
function doubtFlukes(readings: Reading[]): Reading[] {
  const numbers = readings.filter(({ confidence }) => confidence > 0.5).length;
  if (readings.length < 5 || numbers > readings.length / 2) return readings;
  return readings.map((reading) => (reading.digits.length > 2 ? reading : suspected(reading)));
}

/** A row inside the bounds of another's digit is a piece of that digit. */
function liesWithin(row: Row, main: Row): boolean {
  return row.every((glyph) =>
    main.some((digit) => gapBetween(digit, glyph) < 0 && overlapOf(digit, glyph) > 0.4 * heightOf(glyph)),
  );
}

function isWriting(row: Traits, model: Traits, read: () => Reading): boolean {
  const { size, strength, paper, shaped, cut } = row;
  const [height, darkness] = [size / model.size, strength / model.strength];
  if (darkness < 0.25) return false;
  if (row.isOnTexture) return shaped >= 2 && read().confidence > (model.isOnTexture ? 0.1 : 0.5);
  if (shaped >= 2) return height > 0.5 ? darkness > 0.5 || read().confidence > 0.2 : read().confidence > 0.6;
  // A single digit is too easy to see in a stray mark, and a plain 1 easiest of all.
  const isSameSize = !cut && height > 0.5 && height < 2;
  if (shaped === 1 && isSameSize) return darkness > 0.5 || read().confidence > 0.5;
  if (shaped === 1) return height > 0.25 && !cut && read().accepted;
  return isSameSize && darkness > 0.65 && likeness(paper, model.paper) > 0.6 && read().writing > 0.5;
}

function traitsOf({ ink }: Page, row: Row): Traits {
  const { paper } = ink;
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) > 0.5 * size).map(({ mark }) => mark);
  return {
    size,
    strength: strengthOf(row),
    isOnTexture: digits.filter((mark) => isTexture(mark, ink)).length > digits.length / 2,
    paper: typical(row, ({ mark: { runs } }) => paper.data[runs[0] * paper.width + runs[1]]),
    shaped: digits.filter((mark) => mark.shaped).length,
    cut: digits.some(
      ({ x, y, width, height }) => x * y === 0 || x + width === paper.width || y + height === paper.height,
    ),
  };
}
