import { HEIGHT } from "../../../../packages/reader/src/recognise/input.js";
import type { LineImage } from "../../../../packages/reader/src/image/plane.js";
import type { Chance } from "../chance.js";
import { boundsOf, type Bounds } from "../glyphs/glyph.js";
import { Canvas, type Pen } from "./canvas.js";
import { chain, compose, transform, type Affine, type Mark } from "./compose.js";
import { anyHand, type Hand, type Sources } from "./hand.js";
import { printBoxes, printPaper } from "./paper.js";
import { photograph } from "./photograph.js";
import { labelOf } from "./texts.js";

export interface Sample {
  image: LineImage;
  label: string;
}

/** Longer lines are squeezed to this many pixels. */
export const WIDEST = 216;

/** A picture of `text`, in a hand, a pen, a paper and a light that are all drawn by chance. */
export function synthesise(text: string, sources: Sources, chance: Chance, clearMarks = true): Sample {
  const hand = anyHand(text, sources, chance, clearMarks);
  const marks = compose(text, hand, chance);
  const bounds = text
    ? boundsOf(marks.flatMap((mark) => mark.strokes))
    : { left: 0, right: chance.uniform(0.5, 4), top: 0, bottom: 1 };
  const clean = !hand.pitch && chance.happens(hand.stamped ? 0.65 : text.length === 1 ? 0.4 : 0.1);
  const { map, width } = anyFrame(bounds, hand, text.length === 1, chance);

  const boldness = marks.find((mark) => mark.stamp)?.stamp?.scan.thickness;
  const pen: Pen = {
    width:
      map.yy *
      (boldness
        ? Math.min(boldness, 0.16)
        : chance.happens(clean ? 0.4 : 0.05)
          ? chance.uniform(0.11, 0.2)
          : chance.scale(0.052, 0.135)),
    darkness: 1,
    fading: !hand.stamped && chance.happens(0.6) ? chance.uniform(0, 0.75) : 0,
    nib: chance.happens(0.5) ? chance.uniform(0, 0.5) : 0,
  };
  const ink = new Canvas(width);
  const paper = new Canvas(width);
  write(ink, marks, map, pen, chance);
  if (hand.pitch) {
    const [top, bottom] = [bounds.top - chance.uniform(0, 0.4), bounds.bottom + chance.uniform(-0.03, 0.3)];
    printBoxes(
      paper,
      {
        left: map.dx,
        pitch: hand.pitch * map.xx,
        top: top * map.yy + map.dy,
        bottom: bottom * map.yy + map.dy,
      },
      chance,
    );
  } else if (!clean) printPaper(paper, chance);
  // Print as strong as a fine, fading pen would leave nothing to read.
  const legible = Math.min(1, 0.25 + 0.4 * pen.width * (1 - 0.45 * (pen.fading ?? 0)));
  if (!hand.pitch) for (let i = 0; i < paper.data.length; i++) paper.data[i] *= legible;
  if (!clean) litter(ink, hand, map, pen, chance);
  const noise = !text && chance.happens(0.5) ? chance.scale(0.1, 1) : clean ? 0 : chance.scale(0.01, 0.12);
  return { image: photograph(ink, paper, { clean, noise }, chance), label: labelOf(text) };
}

/** Where the writing lies in the crop. */
function anyFrame(
  bounds: Bounds,
  hand: Hand,
  single: boolean,
  chance: Chance,
): { map: Affine; width: number } {
  const tall = Math.max(0.7, bounds.bottom - bounds.top) + 0.1;
  const wanted = hand.pitch
    ? chance.uniform(0.48, 0.85)
    : chance.happens(0.9)
      ? chance.uniform(0.7, 1.08)
      : chance.uniform(0.48, 0.66);
  // Smaller digits than this, and crowded ones sooner, are past reading.
  const smallest = (hand.gap < 0.1 ? 17.5 : 15) / Math.min(1, Math.sqrt(hand.stretch));
  const filled = Math.max(wanted, Math.min(1.02, (smallest * tall) / HEIGHT));
  const scale = (filled * HEIGHT) / tall;
  const top = (1 - filled) * HEIGHT * (0.5 + chance.spread(0.17)) + 0.05 * scale;
  const across = bounds.right - bounds.left;
  const square = single && chance.happens(0.5) ? Math.max(2, (HEIGHT - across * scale) / 2) : 0;
  const margin = (): number =>
    square
      ? square + chance.spread(0.7)
      : chance.happens(0.92)
        ? chance.uniform(hand.pitch ? 4 : 1, 10)
        : chance.uniform(10, 26);
  const [left, right] = [margin(), margin()];
  const scaleX = Math.min(scale, (WIDEST - left - right) / across);
  return {
    map: {
      xx: scaleX,
      xy: 0,
      yx: 0,
      yy: scale,
      dx: left - bounds.left * scaleX,
      dy: top - bounds.top * scale,
    },
    width: Math.max(8, Math.floor(left + across * scaleX + right)),
  };
}

function write(canvas: Canvas, marks: readonly Mark[], map: Affine, pen: Pen, chance: Chance): void {
  const gamma = chance.scale(0.25, 2);
  for (const { strokes, stamp, weight, finest = 0 } of marks) {
    const placed = transform(strokes, map);
    if (stamp) {
      const { left, right, top, bottom } = boundsOf(placed);
      const reach = 3 + stamp.scan.thickness * map.yy;
      const around = { left: left - reach, right: right + reach, top: top - reach, bottom: bottom + reach };
      canvas.stamp(stamp.scan, chain(stamp.map, map), around, gamma);
      continue;
    }
    const darkness = pen.darkness * (1 - (pen.fading ?? 0) * chance.uniform(0, 0.25));
    for (const stroke of placed) {
      const fading = stroke.length > 4 ? pen.fading : 0;
      canvas.stroke(stroke, {
        width: Math.max(finest, pen.width * weight),
        darkness,
        fading,
        nib: pen.nib,
        phase: chance.uniform(0, 7),
      });
    }
  }
}

/** Ink that belongs to something else: the edge of a neighbouring line, and specks. */
function litter(canvas: Canvas, hand: Hand, map: Affine, pen: Pen, chance: Chance): void {
  if (chance.happens(0.12)) {
    const marks = compose(String(chance.integer(10 ** (1 + chance.integer(5)))), hand, chance);
    const size = map.yy * chance.uniform(0.35, 1);
    const { top, bottom } = boundsOf(marks.flatMap((mark) => mark.strokes));
    const showing = chance.uniform(1, 4.5);
    const dy = chance.happens(0.5) ? showing - bottom * size : HEIGHT - showing - top * size;
    write(
      canvas,
      marks,
      { xx: size, xy: 0, yx: 0, yy: size, dx: chance.uniform(-10, 0.7 * canvas.width), dy },
      pen,
      chance,
    );
  }
  for (let specks = chance.happens(0.2) ? 1 + chance.integer(4) : 0; specks > 0; specks--) {
    const [x, y] = [chance.uniform(0, canvas.width), chance.uniform(0, HEIGHT)];
    // Near the baseline, a dark speck is a decimal point.
    const darkness = chance.uniform(0.15, y < 11 ? 0.9 : 0.35);
    canvas.stroke([x, y, x + chance.spread(0.7), y + chance.spread(0.7)], {
      width: chance.uniform(0.6, 1.6),
      darkness,
    });
  }
}
