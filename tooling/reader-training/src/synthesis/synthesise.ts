import { HEIGHT } from "../../../../packages/reader/src/recognise/input.js";
import type { LineImage } from "../../../../packages/reader/src/image/plane.js";
import type { Chance } from "../chance.js";
import { boundsOf } from "../glyphs/glyph.js";
import { Canvas, type Pen } from "./canvas.js";
import { compose, transform } from "./compose.js";
import {
  anyFlourish,
  cancelDigit,
  digitMarks,
  fade,
  lightenPoints,
  standOut,
  strikeOut,
  turnOver,
} from "./flaws.js";
import { anyFrame, cutOff } from "./frame.js";
import { anyHand, type Hand, type Sources } from "./hand.js";
import { printPaper } from "./paper.js";
import { photograph } from "./photograph.js";
import { printBoxes, printCell } from "./ruling.js";
import {
  anyCaption,
  anyPen,
  anyWriting,
  extentOf,
  labelOf,
  scaling,
  write,
  type Writing,
} from "./writing.js";

export interface Sample {
  image: LineImage;
  label: string;
}

type Setting = "clean" | "plain" | "patterned" | "cell" | "boxes";

/** A picture of one line of `text`, in a hand, a pen, a paper and a light that are all drawn by chance. */
export function synthesise(text: string, sources: Sources, chance: Chance): Sample {
  const hand = anyHand(text, sources, chance);
  const single = text.length === 1;
  const setting = anySetting(hand, single, chance);
  const [clean, inCell] = [setting === "clean", setting === "cell"];
  const isPlain = clean || setting === "plain";
  const binary = inCell && chance.happens(0.45);
  // Cells are narrow, and the hands that fill ledgers lean.
  if (inCell && !hand.stamped && chance.happens(0.4))
    Object.assign(hand, {
      stretch: chance.uniform(0.55, 1),
      slant: chance.uniform(0.1, 0.55),
      gap: chance.uniform(0.12, 0.45),
    });
  const writing = anyWriting(text, hand, sources, chance);
  const isNumber = digitMarks(writing).length > 0;
  // A bold pen fills loops, which could not then be told from blots.
  const isBold = chance.happens(binary ? 0.65 : clean ? 0.25 : 0.07);
  if (inCell) standOut(writing, chance);
  const isWhole = !isNumber || isBold || !spoil(writing, hand, isPlain, chance);
  const bounds = text
    ? extentOf(writing.marks)
    : { left: 0, right: chance.uniform(0.5, 4), top: 0, bottom: 1 };
  const frame = anyFrame(bounds, hand, { single, inCell }, chance);
  const { map, width } =
    isWhole && chance.happens(isPlain ? 0.06 : 0.02) ? cutOff(writing, frame, chance) : frame;

  const pen = anyPen(writing.marks, map.yy, isBold, chance);
  if (binary) Object.assign(pen, { fading: 0.4 * (pen.fading ?? 0), width: Math.max(1.5, pen.width) });
  const [ink, paper] = [new Canvas(width, HEIGHT), new Canvas(width, HEIGHT)];
  write(ink, writing.marks, map, pen, chance);
  if (isNumber && !hand.pitch && chance.happens(0.07))
    write(ink, [anyFlourish(bounds, chance)], map, pen, chance);
  else if (isNumber && !hand.pitch && chance.happens(0.05))
    write(ink, anyCaption(bounds, sources, chance), map, pen, chance);

  if (hand.pitch) printBoxes(paper, { ...bounds, pitch: hand.pitch, count: text.length }, map, chance);
  if (inCell)
    printCell(
      paper,
      boundsOf(transform([[bounds.left, bounds.top, bounds.right, bounds.bottom]], map)),
      chance,
    );
  if (setting === "patterned") {
    printPaper(paper, chance);
    // Print as strong as a fine, fading pen would leave nothing to read.
    const legible = Math.min(1, 0.25 + 0.4 * pen.width * (1 - 0.45 * (pen.fading ?? 0)));
    for (let i = 0; i < paper.data.length; i++) paper.data[i] *= legible;
  }
  if (!clean && chance.happens(inCell ? 0.35 : 0.12))
    neighbour(ink, hand, map.yy, inCell ? 6.5 : 4.5, pen, chance);
  if (!isPlain && chance.happens(binary ? 0.6 : 0.2)) speckle(ink, binary, chance);
  const noise =
    !text && chance.happens(0.3)
      ? chance.scale(0.1, 1)
      : clean
        ? 0
        : chance.scale(0.01, isPlain ? 0.07 : 0.12);
  const contrast = clean ? chance.uniform(0.7, 1) : chance.uniform(0.25, 0.95);
  const mottle =
    clean || chance.happens(0.6)
      ? 0
      : contrast * (text ? chance.scale(0.008, 0.05) : chance.scale(0.02, 0.3));
  const isBare = !text && chance.happens(0.5);
  return {
    image: photograph(
      ink,
      paper,
      {
        clean,
        noise,
        contrast: isBare ? contrast / 8 : contrast,
        mottle: isBare ? mottle / 8 : mottle,
        binary,
      },
      chance,
    ),
    label: labelOf(writing),
  };
}

function anySetting(hand: Hand, single: boolean, chance: Chance): Setting {
  if (hand.pitch) return "boxes";
  if (chance.happens(hand.stamped ? 0.55 : single ? 0.35 : 0.17)) return "clean";
  return chance.weighted<Setting>([
    [17, "plain"],
    [57, "patterned"],
    [26, "cell"],
  ]);
}

/** Now and then gives a number a flaw, and says whether it did. */
function spoil(writing: Writing, hand: Hand, isPlain: boolean, chance: Chance): boolean {
  const isLong = digitMarks(writing).length >= 3;
  if (isPlain && chance.happens(0.65)) lightenPoints(writing, chance);
  const flaw = chance.weighted<(() => void) | undefined>([
    [88, undefined],
    [digitMarks(writing).length < 2 ? 0 : isPlain ? 4.5 : 0.5, () => strikeOut(writing, chance)],
    [(isLong ? 1 : 0.15) * (isPlain ? 6 : 0.8), () => cancelDigit(writing, hand, chance)],
    [isPlain ? 8 : 0, () => fade(writing, chance)],
    [isLong && !hand.pitch ? (isPlain ? 7 : 0.5) : 0, () => turnOver(writing, chance.happens(0.3))],
  ]);
  flaw?.();
  return flaw !== undefined;
}

/** The edge of the line above or below, of which at most `showing` pixels are in the crop. */
function neighbour(
  canvas: Canvas,
  hand: Hand,
  height: number,
  showing: number,
  pen: Pen,
  chance: Chance,
): void {
  const marks = compose(String(chance.integer(10 ** (1 + chance.integer(5)))), hand, chance);
  const size = height * chance.uniform(0.45, 1.1);
  const { top, bottom } = extentOf(marks);
  const shown = chance.uniform(1, showing);
  const dy = chance.happens(0.5) ? shown - bottom * size : HEIGHT - shown - top * size;
  write(canvas, marks, scaling(size, chance.uniform(-10, 0.5 * canvas.width), dy), pen, chance);
}

function speckle(canvas: Canvas, binary: boolean, chance: Chance): void {
  for (let specks = 1 + chance.integer(binary ? 9 : 4); specks > 0; specks--) {
    const [x, y] = [chance.uniform(0, canvas.width), chance.uniform(0, HEIGHT)];
    // Near the baseline, a speck that is both dark and broad is a decimal point.
    const darkness = binary ? 1 : chance.uniform(0.15, y < 11 ? 0.9 : 0.35);
    const width = chance.uniform(0.6, binary ? 1.2 : 1.6);
    canvas.stroke([x, y, x + chance.spread(0.6), y + chance.spread(0.6)], { width, darkness });
  }
}
