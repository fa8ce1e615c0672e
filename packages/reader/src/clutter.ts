import { type Box, enclose, pad } from "./image/box.js";
import { levelAt } from "./image/plane.js";
import {
  digitHeight,
  gapBetween,
  overlapOf,
  type Glyph,
  heightOf,
  prominence,
  type Row,
  typical,
} from "./layout/glyph.js";
import type { Ink } from "./layout/ink.js";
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
  /** How uneven the ground around it is, as a share of its strength. */
  grain: number;
  /** How many of its digits are more than a bar. */
  shaped: number;
  /** Whether the image's edge cuts it. */
  cut: boolean;
}

/** How many of the most prominent rows are tried for a number, and the grain from which ground is textured. */
const CANDIDATES = 8;
const TEXTURED = 0.12;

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
  const isDoubted = readOnce(main).confidence < 0.3;
  if (isDoubted && (model.shaped === 0 || model.grain > TEXTURED)) return [];
  const isKept = (row: Row): boolean =>
    row === main || (!liesWithin(row, main) && isWriting(traitsOf(page, row), model, () => readOnce(row)));
  return rows.filter(isKept).map(readOnce);
}

/** A row inside the bounds of another's digit is a piece of that digit. */
function liesWithin(row: Row, main: Row): boolean {
  return row.every((glyph) =>
    main.some((digit) => gapBetween(digit, glyph) < 0 && overlapOf(digit, glyph) > 0.4 * heightOf(glyph)),
  );
}

function isWriting(row: Traits, model: Traits, read: () => Reading): boolean {
  const { size, strength, paper, grain, shaped, cut } = row;
  if (strength < 0.25 * model.strength) return false;
  if (grain > 2 * model.grain + TEXTURED / 2) return shaped >= 2 && read().confidence > 0.6;
  const isAlike = size > 0.5 * model.size && strength > 0.5 * model.strength;
  if (shaped >= 2) return isAlike || read().confidence > (size > 0.5 * model.size ? 0.2 : 0.6);
  if (cut || likeness(size, model.size) < 0.5)
    return shaped > 0 && !cut && size > 0.25 * model.size && read().accepted;
  if (shaped > 0) return isAlike || read().confidence > 0.5;
  return strength > 0.65 * model.strength && likeness(paper, model.paper) > 0.6 && read().writing > 0.5;
}

/** The median level of ink in a box, which strokes are too thin to raise. */
function groundOf({ plane: { data, width }, blank }: Ink, box: Box): number {
  const levels = new Uint32Array(256);
  for (let y = box.y; y < box.y + box.height; y += 2) {
    for (let x = box.x; x < box.x + box.width; x++) levels[data[y * width + x]]++;
  }
  return Math.max(0, levelAt(levels, 0.5) - blank);
}

function traitsOf({ ink }: Page, row: Row): Traits {
  const { paper } = ink;
  const strength = typical(row, ({ mark }) => mark.strength);
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) > 0.5 * size).map(({ mark }) => mark);
  const paperUnder = ({ mark }: Glyph): number => paper.data[mark.runs[0] * paper.width + mark.runs[1]];
  return {
    size,
    strength,
    grain:
      groundOf(
        ink,
        pad(enclose(digits), size / 4, { x: 0, y: 0, width: paper.width, height: paper.height }),
      ) / strength,
    paper: typical(row, paperUnder),
    shaped: digits.filter((mark) => mark.shaped).length,
    cut: digits.some(
      ({ x, y, width, height }) => x * y === 0 || x + width === paper.width || y + height === paper.height,
    ),
  };
}
