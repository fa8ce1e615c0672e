import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import opentype from "opentype.js";
import sharp from "sharp";
import type { Glyph, Scan } from "./glyph.js";
import { trace } from "./trace.js";
import type { Writers } from "./writers.js";

const CHARACTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.,-/:()½$€£#=_ ";
// Each character is drawn in a square. In its pixels: the side, a capital's height, and where the baseline starts.
const [SIDE, CAPITAL, ORIGIN, BASELINE] = [72, 28, 16, 46];

/** A character in its font's own place: x runs from the pen's position, which then moves on by `advance`. */
export interface Letter extends Glyph {
  scan: Scan;
  advance: number;
}

export type Font = ReadonlyMap<string, Letter>;

/** The regular and bold faces, upright and italic, of some `@fontsource` packages. */
export function readFonts(names: readonly string[]): Promise<Font[]> {
  const files = names.flatMap((name) => {
    const folder = join(dirname(createRequire(import.meta.url).resolve(`@fontsource/${name}`)), "files");
    const faces = readdirSync(folder).filter((file) => /-latin-[47]00-\w+\.woff$/.test(file));
    return faces.sort().map((file) => join(folder, file));
  });
  return Promise.all(files.map(readFont));
}

async function readFont(path: string): Promise<Font> {
  const font = opentype.parse(Uint8Array.from(readFileSync(path)).buffer);
  const size = (CAPITAL * font.unitsPerEm) / font.charToGlyph("E").getBoundingBox().y2;
  const squares = [...CHARACTERS].map((character, i) => {
    const outline = font.charToGlyph(character).getPath(ORIGIN, BASELINE, size).toPathData(2);
    return `<svg y="${i * SIDE}" width="${SIDE}" height="${SIDE}"><path d="${outline}"/></svg>`;
  });
  const svg = `<svg width="${SIDE}" height="${SIDE * squares.length}" stroke="#000" stroke-width="0.4">${squares.join("")}</svg>`;
  const strip = await sharp(Buffer.from(svg)).extractChannel("alpha").raw().toBuffer();
  return new Map(
    [...CHARACTERS].map((character, i) => {
      const advance = ((font.charToGlyph(character).advanceWidth ?? 0) * size) / font.unitsPerEm / CAPITAL;
      return [character, toLetter(strip.subarray(i * SIDE ** 2, (i + 1) * SIDE ** 2), advance)];
    }),
  );
}

function toLetter(pixels: Uint8Array, advance: number): Letter {
  const top = BASELINE - CAPITAL;
  const scan = { pixels, size: SIDE, left: ORIGIN, top, height: CAPITAL, darkest: 255, thickness: 0.12 };
  const traced = trace(pixels, SIDE);
  const own = traced.scan ?? scan;
  const strokes = traced.strokes.map((stroke) =>
    stroke.map((value, i) => (value * own.height + (i % 2 ? own.top - top : own.left - ORIGIN)) / CAPITAL),
  );
  return { strokes, scan, advance };
}

/** The digits of handwriting fonts, as pen paths. */
export function fontWriters(fonts: readonly Font[]): Writers {
  const digits = [..."0123456789"].map((digit) =>
    fonts.map((font) => ({ strokes: trace((font.get(digit) as Letter).scan.pixels, SIDE).strokes })),
  );
  return { digit: (digit, chance) => chance.pick(digits[digit]) };
}
