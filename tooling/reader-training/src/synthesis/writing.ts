import type { Chance } from "../chance.js";
import { boundsOf, type Bounds } from "../glyphs/glyph.js";
import type { Canvas, Pen } from "./canvas.js";
import { chain, compose, transform, type Affine, type Mark } from "./compose.js";
import type { Hand, Sources } from "./hand.js";
import { symbolOf } from "./texts.js";
import { typeset } from "./typeset.js";

/** A text as ink, in digit heights. */
export interface Writing {
  marks: Mark[];
  /** What the network should read for each character of the text. */
  symbols: string[];
}

export const extentOf = (marks: readonly Mark[]): Bounds => boundsOf(marks.flatMap((mark) => mark.strokes));

/** A word is one "?", however many letters it has, and a run of turned digits is one "^". */
export const labelOf = ({ symbols }: Writing): string => symbols.join("").replace(/([?^])\1+/g, "$1");

export const moved = (marks: readonly Mark[], map: Affine): Mark[] =>
  marks.map(({ strokes, stamp, ...rest }) => ({
    ...rest,
    strokes: transform(strokes, map),
    stamp: stamp && { scan: stamp.scan, map: chain(stamp.map, map) },
  }));

export const scaling = (size: number, dx: number, dy: number): Affine => ({
  xx: size,
  xy: 0,
  yx: 0,
  yy: size,
  dx,
  dy,
});

/** The text by hand or, now and then, in print. */
export function anyWriting(text: string, hand: Hand, sources: Sources, chance: Chance): Writing {
  const printed = !hand.pitch && sources.typefaces.length > 0 && !/[~']/.test(text) && chance.happens(0.08);
  const marks = printed ? typeset(text, chance.pick(sources.typefaces), chance) : compose(text, hand, chance);
  return { marks, symbols: [...text].map(symbolOf) };
}

/** A printed label that stands before these bounds, or a unit after them. */
export function anyCaption(beside: Bounds, { typefaces }: Sources, chance: Chance): Mark[] {
  if (typefaces.length === 0) return [];
  const before = chance.happens(0.85);
  const word = chance.pick(["Aaa", "Aoaao", "Aaoo", "Aaaaao", "AAAA", "Aa", "aaoa"]);
  const marks = typeset(word + (before ? chance.pick(["", ":", ":"]) : ""), chance.pick(typefaces), chance);
  const { left, right } = extentOf(marks);
  const [size, gap] = [chance.uniform(0.4, 0.95), chance.uniform(0.35, 1)];
  const dx = before ? beside.left - gap - size * right : beside.right + gap - size * left;
  return moved(marks, scaling(size, dx, chance.uniform(0.8, 1.1) - size));
}

/** Inks marks that `map` takes to the canvas's pixels. */
export function write(canvas: Canvas, marks: readonly Mark[], map: Affine, pen: Pen, chance: Chance): void {
  const gamma = chance.scale(0.25, 2);
  const size = Math.hypot(map.xy, map.yy);
  for (const { strokes, stamp, weight, finest = 0, darkness: share = 1 } of moved(marks, map)) {
    if (stamp) {
      const { left, right, top, bottom } = boundsOf(strokes);
      const reach = 3 + stamp.scan.thickness * size;
      const around = { left: left - reach, right: right + reach, top: top - reach, bottom: bottom + reach };
      canvas.stamp(stamp.scan, stamp.map, around, gamma, share * pen.darkness);
      continue;
    }
    const darkness = share * pen.darkness * (1 - (pen.fading ?? 0) * chance.uniform(0, 0.25));
    for (const stroke of strokes) {
      canvas.stroke(stroke, {
        width: Math.max(finest * Math.min(1, size / 20), pen.width * weight),
        darkness,
        fading: stroke.length > 4 ? pen.fading : 0,
        nib: pen.nib,
        phase: chance.uniform(0, 7),
      });
    }
  }
}

/** A pen for digits `size` pixels high. A bold one is a marker or a blunt nib. */
export function anyPen(marks: readonly Mark[], size: number, isBold: boolean, chance: Chance): Pen {
  const scanned = marks.find((mark) => mark.stamp)?.stamp?.scan.thickness;
  const drawn = isBold ? chance.uniform(0.11, 0.22) : chance.scale(0.042, 0.135);
  return {
    width: size * (scanned ? Math.min(scanned, 0.16) : drawn),
    darkness: 1,
    fading: !scanned && chance.happens(0.55) ? chance.uniform(0, 0.75) : 0,
    nib: chance.happens(0.5) ? chance.uniform(0, isBold ? 0.65 : 0.5) : 0,
  };
}
