import type { Chance } from "../chance.js";
import type { Glyph, Stroke } from "./glyph.js";

/**
 * A shape as the points that a pen passes through: "x,y" in hundredths of a digit's height, with "!" after a
 * corner and ";" where the pen lifts.
 */
export type Outline = string;

export interface Knot {
  x: number;
  y: number;
  corner: boolean;
}

const parsed = new Map<Outline, Knot[][]>();

/** One hand's attempt at an outline: its points move and its corners may round off. */
export function drawOutline(outline: Outline, chance: Chance, wobble = chance.uniform(0.02, 0.058)): Glyph {
  if (!parsed.has(outline)) parsed.set(outline, parse(outline));
  const roundness = chance.happens(0.3) ? 0.6 : 0;
  const strokes = (parsed.get(outline) ?? []).map((knots) =>
    spline(
      knots.map(({ x, y, corner }) => ({
        x: x + chance.spread(0.8 * wobble),
        y: y + chance.spread(wobble),
        corner: corner && !chance.happens(roundness),
      })),
    ),
  );
  return { strokes };
}

function parse(outline: Outline): Knot[][] {
  return outline.split(";").map((stroke) =>
    stroke
      .trim()
      .split(" ")
      .map((knot) => {
        const [x, y] = knot.split(",").map((value) => parseFloat(value) / 100);
        return { x, y, corner: knot.endsWith("!") };
      }),
  );
}

/** A Catmull-Rom curve through the knots, whose tangents scale with each span so that it does not overshoot. */
export function spline(knots: Knot[]): Stroke {
  const stroke = [knots[0].x, knots[0].y];
  for (let k = 0; k + 1 < knots.length; k++) {
    const [from, to] = [knots[k], knots[k + 1]];
    const before = from.corner || k === 0 ? from : knots[k - 1];
    const after = to.corner || k + 2 === knots.length ? to : knots[k + 2];
    const span = distance(from, to) + 1e-6;
    const leaving = span / (span + distance(before, from));
    const arriving = span / (span + distance(to, after));
    const steps = Math.min(4, Math.ceil(span / 0.1));
    for (let step = 1; step <= steps; step++) {
      const t = step / steps;
      const along = t * t * (3 - 2 * t);
      const out = 1.15 * leaving * t * (1 - t) ** 2;
      const into = 1.15 * arriving * t * t * (t - 1);
      stroke.push(
        from.x + along * (to.x - from.x) + out * (to.x - before.x) + into * (after.x - from.x),
        from.y + along * (to.y - from.y) + out * (to.y - before.y) + into * (after.y - from.y),
      );
    }
  }
  return stroke;
}

const distance = (a: Knot, b: Knot): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
