// What happens to a number after it is written, and what the network should say of it. See the reader's ALPHABET.
import type { Chance } from "../chance.js";
import type { Bounds, Stroke } from "../glyphs/glyph.js";
import { spline } from "../glyphs/outline.js";
import { compose, type Mark } from "./compose.js";
import type { Hand } from "./hand.js";
import { blot } from "./shapes.js";
import { extentOf, moved, scaling, type Writing } from "./writing.js";

type Digit = Mark & { position: number };

export const digitMarks = ({ marks, symbols }: Writing): Digit[] =>
  marks.filter((mark): mark is Digit => /^\d$/.test(symbols[mark.position ?? -1] ?? ""));

const through = (...points: [number, number][]): Stroke =>
  spline(points.map(([x, y]) => ({ x, y, corner: false })));

/** Lines through the whole number. Only their ends tell them from a printed rule, so the flaw is read there. */
export function strikeOut({ marks, symbols }: Writing, chance: Chance): void {
  const { left, right, top, bottom } = extentOf(marks);
  const tilt = chance.happens(0.7) ? chance.spread(0.07) : chance.spread(0.25);
  const level = (share: number): number => top + (bottom - top) * (share + chance.spread(0.025));
  const strokes = Array.from({ length: chance.pick([1, 1, 1, 2, 2, 3]) }, () => {
    const middle = chance.uniform(0.36, 0.64);
    const [from, to] = [left - chance.uniform(0.05, 0.55), right + chance.uniform(0.05, 0.55)];
    return through(
      [from, level(middle + tilt)],
      [(from + to) / 2, level(middle)],
      [to, level(middle - tilt)],
    );
  });
  marks.push({ strokes, weight: chance.uniform(0.55, 1.3) });
  symbols[0] = `!${symbols[0]}`;
  symbols[symbols.length - 1] += "!";
}

/** One digit is slashed, crossed, blotted out, or written over with another. */
export function cancelDigit(writing: Writing, hand: Hand, chance: Chance): void {
  const digit = chance.pick(digitMarks(writing));
  const { left, right, top, bottom } = extentOf([digit]);
  const [x, reach] = [(left + right) / 2, Math.max(0.3, (right - left) / 2 + chance.uniform(0, 0.15))];
  const slash = (lean: number, shift = 0): Stroke => [
    x + shift - lean * reach,
    bottom + chance.spread(0.08),
    x + shift + lean * reach,
    top + chance.spread(0.08),
  ];
  const centred = (marks: Mark[]): Mark[] => {
    const own = extentOf(marks);
    return moved(
      marks,
      scaling(1, x - (own.left + own.right) / 2, (top + bottom - own.top - own.bottom) / 2),
    );
  };
  const stroked = (...strokes: Stroke[]): Mark[] => [{ strokes, weight: chance.uniform(0.8, 1.3) }];
  // A 1 laid over another digit, or under it, is too often a third digit.
  const other = chance.pick("02345678".replace(writing.symbols[digit.position], ""));
  const over = (): Mark[] =>
    centred(compose(other, hand, chance)).map((mark) => ({ ...mark, position: undefined }));
  const cancel = chance.weighted([
    [2, () => stroked(slash(chance.pick([1, 1, -1])))],
    [2, () => stroked(slash(1, -0.08), slash(1, 0.1))],
    [1, () => stroked(slash(1), slash(-1))],
    [1.5, () => centred(stroked(...blot(chance)))],
    [writing.symbols[digit.position] === "1" ? 0 : 1.5, over],
  ]);
  writing.marks.push(...cancel());
  // Of two digits in one place, either is a fair guess.
  writing.symbols[digit.position] = cancel === over ? `${other}!` : "!";
}

/** The pen runs dry at one end. Digits that have faded to under a third are flawed. */
export function fade(writing: Writing, chance: Chance): void {
  const digits = digitMarks(writing);
  if (digits.length < 2) return;
  const isFlaw = chance.happens(0.5);
  const darkness = isFlaw ? chance.uniform(0.1, 0.28) : chance.uniform(0.42, 0.7);
  for (const digit of chance.happens(0.2)
    ? digits.slice(0, 1)
    : digits.slice(digits.length > 3 && chance.happens(0.3) ? -2 : -1)) {
    digit.darkness = darkness;
    if (isFlaw) writing.symbols[digit.position] += "*";
  }
}

/** Points as a light touch of the pen leaves them, which only plain paper shows. */
export function lightenPoints({ marks, symbols }: Writing, chance: Chance): void {
  for (const mark of marks.filter(({ position = -1 }) => symbols[position] === ".")) {
    if (chance.happens(0.5)) mark.darkness = chance.uniform(0.25, 0.7);
    else Object.assign(mark, { finest: 1.1, weight: chance.uniform(0.5, 1) });
  }
}

/** Points as they are written among the dots of a ruled table: heavy enough to be told from them. */
export function standOut({ marks, symbols }: Writing, chance: Chance): void {
  for (const mark of marks.filter(({ position = -1 }) => symbols[position] === "."))
    mark.finest = chance.uniform(2.8, 4);
}

/** Upside down, or as seen through the back of the page. Digits that then look like digits are read as those. */
export function turnOver(writing: Writing, mirrored: boolean): void {
  const likeness: Partial<Record<string, string>> = mirrored
    ? { 0: "0", 1: "1", 8: "8", ".": ".", ",": ",", " ": " ", "-": "-" }
    : { 0: "0", 1: "1", 8: "8", 6: "9", 9: "6", ".": "", ",": "", " ": " ", "-": "-", "/": "/" };
  writing.marks = moved(writing.marks, {
    xx: -1,
    xy: 0,
    yx: 0,
    yy: mirrored ? 1 : -1,
    dx: 0,
    dy: mirrored ? 0 : 1,
  });
  writing.symbols = writing.symbols.map((symbol) => likeness[symbol] ?? "^").reverse();
}

/** A ring around the bounds, or a line under them. Neither changes the reading. */
export function anyFlourish({ left, right, top, bottom }: Bounds, chance: Chance): Mark {
  const weight = chance.uniform(0.6, 1.1);
  if (chance.happens(0.45)) {
    const y = (): number => bottom + chance.uniform(0.03, 0.3);
    const [from, to] = [left + chance.uniform(-0.5, 0.1), right + chance.uniform(-0.1, 0.5)];
    return { strokes: [through([from, y()], [(from + to) / 2, y()], [to, y()])], weight };
  }
  const across = ((right - left) / 2) * chance.uniform(1.05, 1.25) + chance.uniform(0.2, 0.5);
  const down = ((bottom - top) / 2) * chance.uniform(1.35, 2);
  const [start, turns, drift] = [chance.uniform(0, 7), chance.uniform(0.95, 1.15), chance.spread(0.06)];
  const ring: Stroke = [];
  for (let t = 0; t <= turns; t += 1 / 32) {
    const [angle, size] = [start + 2 * Math.PI * t, 1 + drift * t];
    ring.push(
      (left + right) / 2 + size * across * Math.cos(angle),
      (top + bottom) / 2 + size * down * Math.sin(angle),
    );
  }
  return { strokes: [ring], weight };
}
