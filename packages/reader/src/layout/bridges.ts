import { gapBetween, type Glyph, heightOf, middleOf, overlapOf, toGlyph } from "./glyph.js";
import { partOf } from "./marks.js";
import { quantile } from "./statistics.js";

/** Cuts in two each mark that is a digit touching another in the line below, as its neighbours in both lines show. */
export function splitBridges(glyphs: Glyph[], angle: number): Glyph[] {
  const shaped = glyphs.filter(({ mark }) => mark.shaped);
  const size = quantile(shaped, 0.5, heightOf, ({ mark }) => Math.sqrt(mark.area));
  const digits = shaped.filter((glyph) => heightOf(glyph) > 0.7 * size && heightOf(glyph) < 1.5 * size);
  return glyphs.flatMap((glyph) => {
    if (heightOf(glyph) < 1.7 * size || heightOf(glyph) > 3.2 * size) return [glyph];
    const beside = digits.filter(
      (digit) => gapBetween(digit, glyph) < 2 * size && overlapOf(digit, glyph) > 0.6 * heightOf(digit),
    );
    const upper = beside.find((digit) => middleOf(digit) < middleOf(glyph) - 0.35 * size);
    const lower = beside.find((digit) => middleOf(digit) > middleOf(glyph) + 0.35 * size);
    if (!upper || !lower || overlapOf(upper, lower) > 0.15 * size) return [glyph];
    return cut(glyph, (upper.bottom + lower.top) / 2, angle);
  });
}

function cut({ mark }: Glyph, level: number, angle: number): Glyph[] {
  const parts: number[][] = [[], []];
  for (let i = 0; i < mark.runs.length; i += 3) {
    const [y, start, end] = mark.runs.slice(i, i + 3);
    parts[Number(y * Math.cos(angle) - ((start + end) / 2) * Math.sin(angle) > level)].push(y, start, end);
  }
  return parts.filter((runs) => runs.length > 0).map((runs) => toGlyph(partOf(mark, runs), angle));
}
