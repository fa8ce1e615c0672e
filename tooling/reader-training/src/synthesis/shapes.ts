import type { Chance } from "../chance.js";
import type { Glyph, Stroke } from "../glyphs/glyph.js";
import { LETTER_OUTLINES, LOOKALIKE_OUTLINES, MARK_OUTLINES } from "../glyphs/mark-outlines.js";
import type { Letter } from "../glyphs/fonts.js";
import { drawOutline, spline } from "../glyphs/outline.js";
import type { Hand } from "./hand.js";
import { anyLetter } from "./texts.js";

/** The shape of any character of a text but a digit or a gap. */
export function shapeOf(character: string, hand: Hand, chance: Chance): Glyph {
  if (hand.script && /[aAo]/.test(character)) {
    const { strokes, advance } = hand.script.get(anyLetter(character, chance)) as Letter;
    return { strokes, advance };
  }
  if (character === "@") return { strokes: blot(chance) };
  if (/[aA]/.test(character)) return drawOutline(chance.pick(LETTER_OUTLINES), chance);
  if (character === "o") return drawOutline(chance.pick(LOOKALIKE_OUTLINES), chance);
  if (character === "~") return { strokes: chance.pick([tangle, tangle, coil, crossing])(chance) };
  return drawOutline(chance.pick(MARK_OUTLINES[character]), chance, /[.:]/.test(character) ? 0.008 : 0.02);
}

/** A digit's space, inked in. */
export function blot(chance: Chance): Stroke[] {
  const [width, count] = [chance.uniform(0.4, 0.75), 10 + chance.integer(16)];
  const point = (k: number): number[] => [
    width * (k % 2) + chance.spread(0.1),
    k / count + chance.spread(0.12),
  ];
  return [Array.from({ length: count }, (_, k) => point(k)).flat()];
}

/** A smooth or jagged walk that doubles back on itself. */
function tangle(chance: Chance): Stroke[] {
  const width = chance.uniform(0.8, 3.5);
  const corner = chance.happens(0.35);
  const count = 8 + chance.integer(12);
  const roaming = chance.uniform(0.15, 1);
  const knots = Array.from({ length: count }, (_, k) => {
    const x = width * (roaming * chance.next() + ((1 - roaming) * k) / count);
    return { x, y: chance.next(), corner };
  });
  return [spline(knots)];
}

/** Loops, waves or a spiral. */
function coil(chance: Chance): Stroke[] {
  const turns = chance.uniform(2.5, 7);
  const spiral = chance.happens(0.2);
  const advance = spiral ? 0 : chance.uniform(0.15, 0.5);
  const loop = spiral ? 0.5 : chance.uniform(0, 0.25);
  const stroke: Stroke = [];
  let size = 1;
  for (let t = 0; t < turns; t += 1 / 12) {
    size = spiral ? 1 - t / turns : Math.max(0.4, Math.min(1.2, size + chance.spread(0.06)));
    const angle = 2 * Math.PI * t;
    stroke.push(advance * t + loop * size * Math.cos(angle), 0.5 - 0.5 * size * Math.sin(angle));
  }
  return [stroke];
}

/** Straight lines every which way. */
function crossing(chance: Chance): Stroke[] {
  const width = chance.uniform(1, 3);
  const point = (): number[] => [width * chance.next(), chance.next()];
  return Array.from({ length: 4 + chance.integer(7) }, () => [...point(), ...point()]);
}
