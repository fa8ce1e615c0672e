import type { Chance } from "../chance.js";
import type { Bounds, Stroke } from "../glyphs/glyph.js";
import { Canvas, type Pen } from "../synthesis/canvas.js";
import { chain, compose, transform, type Affine, type Mark } from "../synthesis/compose.js";
import { anyFlourish, cancelDigit, digitMarks, fade, lightenPoints, strikeOut } from "../synthesis/flaws.js";
import { anyHand, type Sources } from "../synthesis/hand.js";
import { printBoxes, printRule, type Rule } from "../synthesis/ruling.js";
import { typeset } from "../synthesis/typeset.js";
import {
  anyCaption,
  anyPen,
  anyWriting,
  extentOf,
  labelOf,
  scaling,
  write,
  type Writing,
} from "../synthesis/writing.js";

/** A line of writing in an image: the centre and size of its ink in pixels, and its angle, clockwise. */
export interface Placed {
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  label: string;
  /** Whether a point of it can be seen, if something covers a part. */
  isVisible?: (x: number, y: number) => boolean;
}

/** Something to put on a sheet, in digit heights. Print that is no number has no `writing`. */
export interface Item {
  marks: Mark[];
  bounds: Bounds;
  writing?: Writing;
  /** The distance between its boxes, if it has any. */
  pitch?: number;
}

/** Paper to lay out, in digit heights from the image's centre, along and across the lines of writing. */
export class Sheet {
  readonly ink: Canvas;
  readonly paper: Canvas;
  readonly lines: Placed[] = [];
  readonly size: number;
  /** Half the width and half the height of what the image can show. */
  readonly reach: { x: number; y: number };
  private readonly angle: number;
  private readonly toPixels: Affine;

  constructor(
    { width, height, size, angle }: { width: number; height: number; size: number; angle: number },
    private readonly sources: Sources,
    private readonly chance: Chance,
  ) {
    [this.ink, this.paper] = [new Canvas(width, height), new Canvas(width, height)];
    [this.size, this.angle] = [size, angle];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    this.toPixels = {
      xx: size * cos,
      xy: -size * sin,
      yx: size * sin,
      yy: size * cos,
      dx: width / 2,
      dy: height / 2,
    };
    const [along, across] = [Math.abs(cos) / (2 * size), Math.abs(sin) / (2 * size)];
    this.reach = { x: width * along + height * across, y: width * across + height * along };
  }

  /** The text by hand or in print, now and then with a flaw. */
  written(text: string): Item {
    const { sources, chance } = this;
    const hand = { ...anyHand(text, sources, chance), slope: 0 };
    const writing = anyWriting(text, hand, sources, chance);
    if (digitMarks(writing).length > 0) {
      if (chance.happens(0.2)) lightenPoints(writing, chance);
      if (chance.happens(0.03)) strikeOut(writing, chance);
      else if (chance.happens(0.02)) cancelDigit(writing, hand, chance);
      else if (chance.happens(0.06)) fade(writing, chance);
    }
    return { marks: writing.marks, bounds: extentOf(writing.marks), writing, pitch: hand.pitch };
  }

  printed(words: string): Item {
    const { sources, chance } = this;
    if (sources.typefaces.length === 0) return this.written(words);
    const marks = typeset(words, chance.pick(sources.typefaces), chance);
    return { marks, bounds: extentOf(marks) };
  }

  /** A cross, a dash or the like, which is no line of writing. */
  sign(text: string): Item {
    const marks = compose(
      text,
      { ...anyHand(text, this.sources, this.chance), pitch: undefined },
      this.chance,
    );
    return { marks, bounds: extentOf(marks) };
  }

  /** Inks an item about a centre. With `room`, it may have boxes, a ring, an underline or a printed label. */
  put({ marks, bounds, writing, pitch }: Item, x: number, y: number, { scale = 1, room = true } = {}): void {
    const { chance } = this;
    const { left, right, top, bottom } = bounds;
    const map = chain(
      scaling(scale, x - (scale * (left + right)) / 2, y - (scale * (top + bottom)) / 2),
      this.toPixels,
    );
    const size = scale * this.size;
    const pen: Pen = {
      ...anyPen(marks, size, chance.happens(0.15), chance),
      darkness: chance.happens(0.88) ? 1 : chance.uniform(0.45, 1),
    };
    pen.width = Math.max(0.8, pen.width * (chance.happens(0.1) ? 0.6 : 1));
    write(this.ink, marks, map, pen, chance);
    if (!writing) return;
    const label = labelOf(writing);
    if (pitch) {
      if (room) printBoxes(this.paper, { ...bounds, pitch, count: writing.symbols.length }, map, chance);
    } else if (chance.happens(0.1)) write(this.ink, [anyFlourish(bounds, chance)], map, pen, chance);
    else if (room && chance.happens(0.12))
      write(this.ink, anyCaption(bounds, this.sources, chance), map, { ...pen, darkness: 1 }, chance);
    const [centre] = transform([[x, y]], this.toPixels);
    const [width, height] = [(right - left) * size + pen.width, (bottom - top) * size + pen.width];
    this.lines.push({ x: centre[0], y: centre[1], width, height, angle: this.angle, label });
  }

  rule(ends: Stroke, rule: Rule): void {
    printRule(this.paper, transform([ends], this.toPixels)[0], rule, this.chance);
  }
}
