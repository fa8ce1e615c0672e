import { type Box, enclose, pad } from "../image/box.js";
import { invert } from "../image/invert.js";
import type { Plane } from "../image/plane.js";
import type { Band } from "./bands.js";
import type { Row } from "./glyph.js";
import { findInk, type Ink } from "./ink.js";
import { wipe } from "./erase.js";
import { findPrintedDots } from "./printed-dots.js";
import { isSuspect, isVisible } from "./legible.js";
import type { Mark } from "./marks.js";
import type { Pen } from "./pen.js";
import { findRows } from "./rows.js";
import { separateWriting } from "./rules.js";
import type { Segment } from "./segments.js";
import { findSkew } from "./skew.js";
import { possibleVeils } from "./veils.js";

/** A way of looking at an image: at which part, shrunk how many times, and in luminance or one channel. */
export interface View {
  region: Box;
  factor: number;
  channel?: number;
  /** A band of shadow to divide out, in the image's own pixels. */
  band?: Band;
}

/** A view with its rows of writing found. All but `region` is in the shrunken pixels. */
export interface Page extends View {
  /** Dark on light, but otherwise untouched. */
  grey: Plane;
  ink: Ink;
  rules: Segment[];
  /** All the writing, in a row or not. */
  marks: Mark[];
  /** The marks, with any broad line that may be hiding some. */
  veils: Mark[];
  /** The dots of printed lines, which are wiped from the ink. */
  leaders: Mark[];
  skew: number;
  rows: Row[];
}

/** More than a legible page holds. It bounds the time that a picture of gravel takes. */
const MOST_MARKS = 6000;

export function toPage(view: View, seen: Plane, pen: Pen): Page {
  const grey = pen.light ? invert(seen) : seen;
  const printed = findInk(grey, pen.width);
  const { rules, marks } = separateWriting(printed);
  const chief = marks.sort((a, b) => b.area * b.strength - a.area * a.strength).slice(0, MOST_MARKS);
  const { leaders, colons } = findPrintedDots(chief);
  const dots = new Set([...leaders, ...colons]);
  const ink = wipe(printed, [...dots]);
  const visible = chief.filter((mark) => isVisible(mark, ink) && !dots.has(mark));
  const suspects = new Set(visible.filter((mark) => isSuspect(mark, ink)));
  const strokes = visible.filter((mark) => !suspects.has(mark));
  const skew = findSkew(strokes);
  return {
    ...view,
    grey,
    ink,
    rules,
    marks: visible,
    veils: possibleVeils(ink, rules, visible),
    leaders,
    skew,
    rows: findRows(strokes, [...suspects], skew),
  };
}

/** Where marks of a view lie in the image. */
export function boxOf({ region, factor }: View, marks: readonly Box[]): Box {
  const { x, y, width, height } = enclose(marks);
  const box = {
    x: region.x + x * factor,
    y: region.y + y * factor,
    width: width * factor,
    height: height * factor,
  };
  return pad(box, 0, region);
}
