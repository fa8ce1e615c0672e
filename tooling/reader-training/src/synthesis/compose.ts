import type { Chance } from "../chance.js";
import { boundsOf, leanOf, type Bounds, type Glyph, type Scan, type Stroke } from "../glyphs/glyph.js";
import { spline } from "../glyphs/outline.js";
import type { Hand } from "./hand.js";
import { hasten } from "./haste.js";
import { shapeOf } from "./shapes.js";

/** (x, y) goes to (xx·x + xy·y + dx, yx·x + yy·y + dy). */
export interface Affine {
  xx: number;
  xy: number;
  yx: number;
  yy: number;
  dx: number;
  dy: number;
}

/** A glyph in its place on the line, in digit heights. */
export interface Mark {
  strokes: Stroke[];
  /** The scan to stamp in place of the strokes. */
  stamp?: { scan: Scan; map: Affine };
  /** The pen's width, as a multiple of the line's. */
  weight: number;
  /** The least width of the pen, in pixels. */
  finest?: number;
  /** As a share of the pen's. Default 1. */
  darkness?: number;
  /** The place in the text of the character that this is. */
  position?: number;
}

const FINEST: Partial<Record<string, number>> = { ".": 2.1, ":": 2.1, ",": 1.5, "-": 1.4 };

/** Writes a text from left to right. */
export function compose(text: string, hand: Hand, chance: Chance): Mark[] {
  const marks: Mark[] = [];
  const habits = new Map<string, Glyph>();
  let [cursor, size, lift] = [0, 1, 0];
  let previous: { character: string; bounds: Bounds; mark: Mark } | undefined;
  for (const [position, character] of [...text].entries()) {
    if (character === " ") {
      cursor += 0.5 * Math.max(0, hand.gap) + chance.uniform(0.5, 1.3);
      previous = undefined;
      continue;
    }
    if (character === "'") {
      size *= chance.uniform(0.42, 0.62);
      lift = chance.uniform(0.3, 0.55);
      cursor += chance.uniform(0, 0.15);
      continue;
    }
    const digit = /\d/.test(character);
    const habit = digit && chance.happens(0.5) ? habits.get(character) : undefined;
    const glyph =
      habit ??
      (digit ? hand.writers().digit(+character, chance, !hand.stamped) : shapeOf(character, hand, chance));
    habits.set(character, glyph);

    const map = anyPosture(character, glyph, position === 0 ? hand.firstSize : size, hand, chance);
    map.dy -= lift;
    const written =
      digit && !hand.stamped ? hasten(glyph.strokes, 0.15 * hand.untidiness, chance) : glyph.strokes;
    const strokes = transform(hand.stamped ? written : bend(written, hand.untidiness, chance), map);
    const bounds = boundsOf(strokes);
    const stamp = hand.stamped && glyph.scan ? { scan: glyph.scan, map } : undefined;
    const room = stamp ? stamp.scan.thickness / 2 : 0;
    // A point that touched its neighbours could not be seen, and a stroke through a 1 would hide it.
    const apart =
      /[.,\-/:()½]/.test(character + (previous?.character ?? "")) || bounds.right - bounds.left < 0.2;
    const gap = Math.max(
      apart
        ? character === "/" || previous?.character === "/"
          ? hand.slashGap
          : 0.12
        : -0.08 * hand.stretch,
      hand.gap + chance.spread(0.03 + 0.04 * hand.untidiness),
    );
    const shift = hand.pitch
      ? (position + 0.5 + chance.spread(0.07)) * hand.pitch - (bounds.left + bounds.right) / 2
      : glyph.advance
        ? cursor + Math.max(0, hand.gap - 0.25)
        : cursor + gap + room - bounds.left;
    const clearance = room + (bounds.right - bounds.left < 0.2 ? Math.max(0, 0.1 - hand.gap) : 0);
    cursor = shift + (glyph.advance ? glyph.advance * map.xx : bounds.right + clearance);

    const place = {
      xx: 1,
      xy: -hand.slant,
      yx: hand.slope,
      yy: 1,
      dx: shift + hand.slant / 2,
      dy: hand.slope * shift,
    };
    const mark: Mark = {
      strokes: transform(strokes, place),
      stamp: stamp && { scan: stamp.scan, map: chain(map, place) },
      weight: /[.:]/.test(character)
        ? chance.uniform(1, 1.6)
        : character === "½"
          ? 0.7
          : 1 + chance.spread(0.06),
      finest: FINEST[character],
      position,
    };
    const placed = boundsOf(mark.strokes);
    if (previous && !apart && !glyph.advance) {
      const zeros = character === "0" && /[05]/.test(previous.character);
      if (zeros && chance.happens(hand.zeroJoins)) marks.push(bridge(previous.bounds, placed, chance));
      else if (chance.happens(hand.joins)) marks.push(ligature(previous.mark, mark, chance));
    }
    marks.push(mark);
    previous = { character, bounds: placed, mark };
    size = lift ? size : Math.max(0.6, size * hand.drift);
  }
  return marks;
}

/** The size, lean and height on the line of one character. */
function anyPosture(character: string, glyph: Glyph, size: number, hand: Hand, chance: Chance): Affine {
  const { untidiness } = hand;
  const digit = /\d/.test(character);
  const height = size * (character === "0" ? hand.zeroSize : 1) * Math.exp(chance.spread(0.09 * untidiness));
  // Digits written one to a box sprawl more than digits in a row.
  const narrowing = glyph.scan && !hand.stamped ? Math.min(1, Math.sqrt(0.5 / (widthOf(glyph) + 0.01))) : 1;
  const width =
    narrowing * hand.stretch * Math.sqrt(size * height) * Math.exp(chance.spread(0.1 * untidiness));
  // A redrawn digit gives up most of its own lean for the line's.
  const ownLean =
    glyph.scan && !hand.stamped ? 0.7 * Math.max(-0.6, Math.min(0.9, leanOf(glyph.strokes))) : 0;
  const tail = digit && /[134579]/.test(character) && chance.happens(0.15) ? chance.uniform(0.05, 0.3) : 0;
  const raised = character === "." && chance.happens(0.22) ? chance.uniform(0.05, 0.5) : 0;
  const foot =
    1 - (1 - height) * (digit ? chance.uniform(0, 0.5) : 0.15) + chance.spread(0.04 * untidiness) - raised;
  return {
    xx: width,
    xy: width * (ownLean + chance.spread(0.07 * untidiness)),
    yx: chance.spread(0.09 * untidiness),
    yy: height * (1 + tail),
    dx: 0,
    dy: foot - height,
  };
}

function widthOf({ strokes }: Glyph): number {
  const { left, right } = boundsOf(strokes);
  return right - left;
}

/** Moves the parts of a glyph against each other, by long waves in both directions. */
function bend(strokes: Stroke[], untidiness: number, chance: Chance): Stroke[] {
  const [sway, heave, tilt, taper] = [0.04, 0.06, 0.035, 0.2].map((size) => chance.spread(size * untidiness));
  const [swayPhase, tiltPhase] = [chance.uniform(0, 7), chance.uniform(0, 7)];
  return strokes.map((stroke) => {
    const bent = stroke.slice();
    for (let i = 0; i < stroke.length; i += 2) {
      const x = stroke[i];
      const y = stroke[i + 1];
      bent[i] += sway * Math.sin(5 * y + swayPhase) + 2 * taper * (x - 0.3) * (y - 0.5);
      bent[i + 1] += 4 * heave * y * (1 - y) + tilt * Math.sin(6 * x + tiltPhase);
    }
    return bent;
  });
}

export function transform(strokes: readonly Stroke[], { xx, xy, yx, yy, dx, dy }: Affine): Stroke[] {
  return strokes.map((stroke) => {
    const moved = stroke.slice();
    for (let i = 0; i < stroke.length; i += 2) {
      moved[i] = xx * stroke[i] + xy * stroke[i + 1] + dx;
      moved[i + 1] = yx * stroke[i] + yy * stroke[i + 1] + dy;
    }
    return moved;
  });
}

export function chain(first: Affine, then: Affine): Affine {
  return {
    xx: then.xx * first.xx + then.xy * first.yx,
    xy: then.xx * first.xy + then.xy * first.yy,
    yx: then.yx * first.xx + then.yy * first.yx,
    yy: then.yx * first.xy + then.yy * first.yy,
    dx: then.xx * first.dx + then.xy * first.dy + then.dx,
    dy: then.yx * first.dx + then.yy * first.dy + then.dy,
  };
}

/** The stroke that runs from the top of one zero into the next. */
function bridge(from: Bounds, to: Bounds, chance: Chance): Mark {
  const start = {
    x: from.left + chance.uniform(0.3, 0.7) * (from.right - from.left),
    y: from.top + chance.uniform(0.02, 0.15),
  };
  const end = {
    x: to.left + chance.uniform(0.35, 0.7) * (to.right - to.left),
    y: to.top + chance.uniform(0, 0.08),
  };
  return curve(start, end, chance.uniform(-0.03, 0.14), chance);
}

/** The pen dragged from where one glyph ends to where the next begins. */
function ligature(from: Mark, to: Mark, chance: Chance): Mark {
  const ends = from.strokes.flatMap((stroke) => [stroke.slice(0, 2), stroke.slice(-2)]);
  const [x, y] = ends.reduce((best, end) => (end[0] + 0.3 * end[1] > best[0] + 0.3 * best[1] ? end : best));
  return curve({ x, y }, { x: to.strokes[0][0], y: to.strokes[0][1] }, chance.uniform(0, 0.12), chance);
}

function curve(
  start: { x: number; y: number },
  end: { x: number; y: number },
  sag: number,
  chance: Chance,
): Mark {
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 + sag };
  const knots = [start, middle, end].map((point) => ({ ...point, corner: false }));
  return { strokes: [spline(knots)], weight: chance.uniform(0.5, 1) };
}
