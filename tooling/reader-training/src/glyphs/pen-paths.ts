import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { boundsOf, type Glyph, type Stroke } from "./glyph.js";
import type { Writers } from "./writers.js";

/** In digit heights, as are the points of a traced scan. */
const POINT_SPACING = 0.09;
/** Digits written one to a box sprawl. Those wider than this share of their height are drawn in. */
const ROOMY = 0.55;

/** The digits of a file of pen recordings, by the writers who pass `keep`. */
export function recordedWriters(path: string, keep: (writer: string) => boolean): Writers {
  const byDigit = Array.from({ length: 10 }, (): Glyph[] => []);
  for (const line of gunzipSync(readFileSync(path)).toString().trim().split("\n")) {
    const { digit, writer, strokes } = JSON.parse(line) as Glyph & { digit: number; writer: string };
    if (keep(writer)) byDigit[digit].push(toGlyph(strokes));
  }
  return { digit: (digit, chance) => chance.pick(byDigit[digit]) };
}

function toGlyph(strokes: Stroke[]): Glyph {
  const { left, right, top, bottom } = boundsOf(strokes);
  const height = bottom - top || 1;
  const narrowing = Math.min(1, Math.sqrt((ROOMY * height) / (right - left + 1)));
  const scaled = (value: number, i: number): number =>
    (i % 2 ? value - top : (value - left) * narrowing) / height;
  return { strokes: strokes.map((stroke) => thinOut(stroke.map(scaled))) };
}

function thinOut(stroke: Stroke): Stroke {
  const kept = stroke.slice(0, 2);
  for (let i = 2; i < stroke.length - 2; i += 2) {
    const [x, y] = kept.slice(-2);
    if (Math.hypot(stroke[i] - x, stroke[i + 1] - y) >= POINT_SPACING) kept.push(stroke[i], stroke[i + 1]);
  }
  return [...kept, ...stroke.slice(-2)];
}
