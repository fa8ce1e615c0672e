import type { LineImage } from "../../../../packages/reader/src/image/plane.js";
import type { Chance } from "../chance.js";
import { Canvas } from "../synthesis/canvas.js";
import type { Sources } from "../synthesis/hand.js";
import { printPaper } from "../synthesis/paper.js";
import { photograph } from "../synthesis/photograph.js";
import { clutter } from "./clutter.js";
import { layField, layRows, layTable } from "./layouts.js";
import { Sheet, type Placed } from "./sheet.js";

/** A picture of some paper, and what is written where. */
export interface Scene {
  image: LineImage;
  lines: Placed[];
  /** Whether the writing is light on dark. */
  light: boolean;
}

export interface SceneOptions {
  width: number;
  height: number;
  /** Whether the image is cropped to one field, or is part of a page. */
  isField: boolean;
  /** The height of the writing in pixels, and its angle, if they are not to be left to chance. */
  size?: number;
  angle?: number;
}

export function anyScene(options: SceneOptions, sources: Sources, chance: Chance): Scene {
  const { width, height, isField } = options;
  const { size = anySize(options, chance), angle = anyAngle(isField, chance) } = options;
  const sheet = new Sheet({ width, height, size, angle }, sources, chance);
  (isField ? layField : chance.happens(0.3) ? layTable : layRows)(sheet, chance);
  const binary = chance.happens(0.08);
  if (!binary && chance.happens(isField ? 0.3 : 0.12)) {
    const pattern = new Canvas(width, height);
    printPaper(pattern, chance);
    const strength = chance.uniform(0.4, 0.9);
    pattern.data.forEach((value, i) => (sheet.paper.data[i] += strength * value));
  }
  const clean = chance.happens(0.2);
  if (!clean) clutter(sheet, isField, sources, chance);
  // A hairline, seen from afar, is very faint. It shows only on the cleanest paper.
  const contrast = chance.happens(0.82) ? chance.uniform(0.4, 0.97) : chance.scale(clean ? 0.05 : 0.2, 0.4);
  const mottle = clean || chance.happens(0.25) ? 0 : contrast * chance.scale(0.008, 0.085);
  const noise = clean ? 0 : chance.scale(0.01, sheet.lines.length === 0 ? 0.6 : 0.14);
  const image = photograph(sheet.ink, sheet.paper, { clean, noise, contrast, mottle, binary }, chance);
  const light = chance.happens(0.11);
  if (light) {
    const brightest = chance.happens(0.5)
      ? 255
      : image.data.slice().sort()[Math.floor(0.9 * image.data.length)];
    image.data.forEach((level, i) => (image.data[i] = Math.max(0, brightest - level)));
  }
  return { image, lines: sheet.lines, light };
}

/** Writing that is far too large or too small belongs to another level of the pyramid, and must not be found. */
function anySize({ height, isField }: SceneOptions, chance: Chance): number {
  if (isField) return height * (chance.happens(0.75) ? chance.uniform(0.5, 1) : chance.uniform(0.2, 0.5));
  return chance.weighted([
    [86, chance.scale(9, 36)],
    [10, chance.scale(60, 220)],
    [height > 32 ? 5 : 130, chance.scale(2.5, 6)],
  ]);
}

function anyAngle(isField: boolean, chance: Chance): number {
  if (isField) return chance.spread(0.025);
  const turn = chance.weighted([
    [85, 0],
    [6, 1],
    [3, 2],
    [6, 3],
  ]);
  return (turn * Math.PI) / 2 + (chance.happens(0.7) ? chance.spread(0.03) : chance.uniform(-0.55, 0.55));
}
