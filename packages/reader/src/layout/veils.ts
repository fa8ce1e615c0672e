// A narrow shadow, a stamp or a long stroke passes for ink, and takes any digit that it touches out of its row.
import type { Plane } from "../image/plane.js";
import { type Band, grainOf } from "./bands.js";
import { marksWithout } from "./erase.js";
import { meet } from "./frames.js";
import { digitHeight, heightOf, marksOf, prominence, type Row, typical } from "./glyph.js";
import type { Ink } from "./ink.js";
import { LEAST_HEIGHT } from "./legible.js";
import type { Mark } from "./marks.js";
import type { Segment } from "./segments.js";
import { maxBy, quantile } from "./statistics.js";

/** What these tests need of a page. */
interface Scene {
  grey: Plane;
  rows: Row[];
  veils: Mark[];
  skew: number;
}

// In digit heights.
const LEAST_VEIL = 1.9;
const NEAR = 3;

/** The edges of a band keep to one direction at least this well. Those of a 4 or a 7 do not. */
const STRAIGHT = 0.6;

/** More ink than this share of a digit's is more than a thin line that passes by. */
const HIDES = 0.7;

/** The marks that could be veils. A broad line that stands alone is one, though it was taken for a rule. */
export function possibleVeils(ink: Ink, rules: readonly Segment[], marks: Mark[]): Mark[] {
  const pen = quantile(
    marks.filter(({ shaped }) => shaped),
    0.3,
    ({ thickness }) => thickness,
  );
  const isFramed = (rule: Segment): boolean =>
    rules.some(
      (other) => other.standing !== rule.standing && (rule.standing ? meet(other, rule) : meet(rule, other)),
    );
  const thin = rules.filter(
    (rule) =>
      (!rule.standing && Math.abs(rule.slope) < 0.3) ||
      rule.thickness < Math.max(3, 1.5 * pen) ||
      isFramed(rule),
  );
  return thin.length === rules.length ? marks : marksWithout(ink, thin);
}

/** Whether a row may have lost digits to a veil, or be one. */
export function isVeiled(row: Row, page: Scene): boolean {
  return veilOver(row, page) !== undefined || isIntruder(row, page);
}

/** A row of one mark that comes in from outside the image and dwarfs the writing there. */
export function isIntruder(row: Row, { grey, veils }: Scene): boolean {
  const size = digitHeight(row);
  const [mark, ...others] = marksOf(row.filter((glyph) => heightOf(glyph) > 0.5 * size));
  const isWriting = ({ shaped, height }: Mark): boolean =>
    shaped && height >= 2 * LEAST_HEIGHT && height < size / LEAST_VEIL;
  return others.length === 0 && isCut(mark, grey) && veils.some(isWriting);
}

const isCut = ({ y, height }: Mark, grey: Plane): boolean => y === 0 || y + height === grey.height;

/** A mark far taller than the row's digits that has enough ink in or beside the row to hide one. */
function veilOver(row: Row, { veils, skew }: Scene): Mark | undefined {
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) > 0.6 * size && heightOf(glyph) < LEAST_VEIL * size);
  const [top, bottom] = [typical(digits, ({ top }) => top), typical(digits, ({ bottom }) => bottom)];
  const left = Math.min(...digits.map((glyph) => glyph.left)) - NEAR * size;
  const right = Math.max(...digits.map((glyph) => glyph.right)) + NEAR * size;
  const [cos, sin] = [Math.cos(skew), Math.sin(skew)];
  const inkIn = ({ runs }: Mark): number => {
    let area = 0;
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1]; x < runs[i + 2]; x++) {
        const along = x * cos + runs[i] * sin;
        const down = runs[i] * cos - x * sin;
        if (along > left && along < right && down > top && down < bottom) area++;
      }
    }
    return area;
  };
  const digitArea = 2.5 * size * typical(digits, ({ mark }) => mark.thickness);
  return veils.find((mark) => mark.height > LEAST_VEIL * size && inkIn(mark) > HIDES * digitArea);
}

/** The band that veils a row, or that was itself taken for the writing and comes from outside the image. */
export function findBand(page: Scene): Band | undefined {
  const { grey, rows, veils: marks } = page;
  const main = maxBy(rows, prominence);
  const veil = main && veilOver(main, page);
  if (veil) return { angle: grainOf(grey, veil).angle, reach: digitHeight(main) };
  const mark = maxBy(marks, ({ height }) => height);
  if (!mark || !isCut(mark, grey)) return undefined;
  if (main && main.length > 2 && !marksOf(main).includes(mark)) return undefined;
  if (marks.some((other) => other !== mark && other.height > 0.7 * mark.height)) return undefined;
  const { angle, coherence } = grainOf(grey, mark);
  return coherence > STRAIGHT ? { angle, reach: Math.hypot(mark.width, mark.height) / 4 } : undefined;
}
