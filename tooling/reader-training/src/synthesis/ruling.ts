// The lines that forms and tables print around writing. Darkness is relative to the writing's.
import type { Chance } from "../chance.js";
import type { Bounds, Stroke } from "../glyphs/glyph.js";
import type { Canvas, Pen } from "./canvas.js";
import { transform, type Affine } from "./compose.js";

export interface Rule extends Pen {
  /** For a dotted or dashed line: the distance from one dash to the next in pixels, and the share that is inked. */
  dashes?: { pitch: number; inked: number };
  /** How much the width varies along the line, as in a worn print or a thresholded scan, from 0 to 1. */
  wear: number;
}

/** A rule for writing `size` pixels high. `dotted` is the chance that it is not solid. */
export function anyRule(size: number, dotted: number, chance: Chance): Rule {
  const wear = chance.happens(0.4) ? chance.uniform(0.2, 1) : 0;
  const darkness = chance.happens(0.5) ? chance.uniform(0.8, 1.3) : chance.uniform(0.25, 0.8);
  if (!chance.happens(dotted))
    return { width: Math.max(0.6, size * chance.scale(0.03, 0.17)), darkness, wear };
  const width = Math.max(0.8, size * chance.uniform(0.04, 0.1));
  const inked = chance.happens(0.7) ? 0.05 : chance.uniform(0.2, 0.6);
  return { width, darkness, wear, dashes: { pitch: Math.max(2.2, width * chance.scale(1.4, 4.5)), inked } };
}

export function printRule(canvas: Canvas, [x, y, toX, toY]: Stroke, rule: Rule, chance: Chance): void {
  if (!rule.dashes && !rule.wear) return canvas.stroke([x, y, toX, toY], rule);
  const { pitch, inked } = rule.dashes ?? { pitch: 4, inked: 1 };
  const step = pitch / Math.hypot(toX - x, toY - y);
  const [dx, dy] = [(toX - x) * step, (toY - y) * step];
  let strength = 1;
  for (let k = rule.dashes ? chance.next() : 0; k * step < 1; k++) {
    const [u, v] = [x + k * dx, y + k * dy];
    if (u < -pitch || v < -pitch || u > canvas.width + pitch || v > canvas.height + pitch) continue;
    strength = 0.6 * strength + 0.4 * (1 + rule.wear * (chance.spread(0.9) - 0.2));
    if (strength > 0.45)
      canvas.stroke([u, v, u + inked * dx, v + inked * dy], {
        width: rule.width * strength,
        darkness: rule.darkness,
      });
  }
}

/** One box, cell or comb tooth for each of `count` digits. `map` takes digit heights to pixels. */
export function printBoxes(
  canvas: Canvas,
  row: Bounds & { pitch: number; count: number },
  map: Affine,
  chance: Chance,
): void {
  const pen = { width: chance.uniform(0.7, 2.2), darkness: chance.uniform(0.2, 1) };
  const kind = chance.pick(["apart", "apart", "joined", "joined", "comb"]);
  const inset = kind === "apart" ? row.pitch * chance.uniform(0.04, 0.13) : 0;
  const bottom = row.bottom + chance.uniform(-0.03, 0.35);
  const top = kind === "comb" ? bottom - 0.4 : row.top - chance.uniform(0, 0.5);
  const spare = chance.happens(0.3) ? 2 : 0;
  for (let box = -spare; box < row.count + spare; box++) {
    const [left, right] = [box * row.pitch + inset, (box + 1) * row.pitch - inset];
    const sides = [
      left,
      top,
      left,
      bottom,
      right,
      bottom,
      right,
      top,
      ...(kind === "comb" ? [] : [left, top]),
    ];
    canvas.stroke(transform([sides], map)[0], pen);
  }
}

/** The sides of a table's cell, as a crop of it shows them around the writing at `bounds`, in pixels. */
export function printCell(canvas: Canvas, { left, right, top, bottom }: Bounds, chance: Chance): void {
  const { width, height } = canvas;
  const size = bottom - top;
  const lean = chance.spread(0.025);
  const upright = (x: number, outwards: number): void => {
    const rule = anyRule(size, 0.08, chance);
    // A scanner's bed, or the gutter of a book, is a very broad rule.
    if (chance.happens(0.1))
      Object.assign(rule, { width: chance.uniform(6, 20), darkness: chance.uniform(0.5, 2.5), wear: 0 });
    const middle = x + (outwards * rule.width) / 2;
    for (const at of chance.happens(0.12) ? [middle, middle + outwards * (rule.width + 2)] : [middle])
      printRule(canvas, [at + lean * 18, -2, at - lean * 18, height + 2], rule, chance);
  };
  const level = (y: number, dotted: number): void =>
    printRule(
      canvas,
      [-2, y - (lean * width) / 4, width + 2, y + (lean * width) / 4],
      anyRule(size, dotted, chance),
      chance,
    );
  if (chance.happens(0.55)) upright(chance.uniform(-1, left + 0.5), -1);
  if (chance.happens(0.65)) upright(chance.uniform(right - 1, width), 1);
  if (chance.happens(0.75)) level(chance.uniform(bottom - 0.12 * size, Math.max(bottom, height)), 0.5);
  if (chance.happens(0.35)) level(chance.uniform(Math.min(top, 0), top + 1), 0.3);
}
