import type { Chance } from "../chance.js";
import type { Stroke } from "../glyphs/glyph.js";

/** What speed does to the ends of strokes: the pen lands or leaves with a flick, runs on, or stops short. */
export function hasten(strokes: Stroke[], haste: number, chance: Chance): Stroke[] {
  return strokes.map((stroke) => {
    if (stroke.length < 10) return stroke;
    const ended = chance.happens(haste) ? finish(stroke, chance) : stroke;
    return chance.happens(haste) ? reverse(finish(reverse(ended), chance)) : ended;
  });
}

function finish(stroke: Stroke, chance: Chance): Stroke {
  if (chance.happens(0.25)) return stroke.slice(0, -2);
  const [beforeX, beforeY, x, y] = stroke.slice(-4);
  const turn = chance.happens(0.5) ? chance.spread(0.3) : chance.pick([-1, 1]) * chance.uniform(1.2, 2.7);
  const heading = Math.atan2(y - beforeY, x - beforeX) + turn;
  const length = chance.uniform(0.05, 0.18);
  return [...stroke, x + length * Math.cos(heading), y + length * Math.sin(heading)];
}

const reverse = (stroke: Stroke): Stroke => stroke.map((_, i) => stroke[stroke.length - 2 - i + 2 * (i % 2)]);
