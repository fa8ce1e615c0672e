// What else a photo of paper shows. None of it is writing.
import type { Chance } from "../chance.js";
import type { Stroke } from "../glyphs/glyph.js";
import { spline } from "../glyphs/outline.js";
import { compose } from "../synthesis/compose.js";
import { anyHand, type Sources } from "../synthesis/hand.js";
import { anyRule, printRule } from "../synthesis/ruling.js";
import { word } from "../synthesis/texts.js";
import { write } from "../synthesis/writing.js";
import type { Sheet } from "./sheet.js";

export function clutter(sheet: Sheet, isField: boolean, sources: Sources, chance: Chance): void {
  const often = isField ? 0.3 : 1;
  if (chance.happens(0.35)) specks(sheet, chance);
  if (chance.happens(0.15 * often)) longStroke(sheet, chance);
  if (chance.happens(sheet.lines.length === 0 ? 0.4 : 0.12 * often)) frame(sheet, chance);
  if (chance.happens(0.08 * often)) stamp(sheet, chance);
  if (chance.happens(0.15 * often)) stain(sheet, chance);
  if (sheet.lines.length > 0 && chance.happens(0.15 * often)) showThrough(sheet, sources, chance);
  if (!isField && chance.happens(0.25)) desk(sheet, chance);
}

const anywhere = ({ paper }: Sheet, chance: Chance): number[] => [
  paper.width * chance.next(),
  paper.height * chance.next(),
];

function specks(sheet: Sheet, chance: Chance): void {
  for (let count = chance.scale(0.3, 12) * (sheet.ink.data.length / 4000); count > 0; count--) {
    const [x, y] = anywhere(sheet, chance);
    const width = chance.scale(0.6, chance.happens(0.95) ? 2 : 5);
    sheet.paper.stroke([x, y, x + chance.spread(1), y + chance.spread(1)], {
      width,
      darkness: chance.uniform(0.15, 1),
    });
  }
}

/** A fold, a crack, a hair, or a line drawn across the page. */
function longStroke(sheet: Sheet, chance: Chance): void {
  const [x, y] = anywhere(sheet, chance);
  const [heading, length] = [chance.uniform(0, 7), chance.uniform(45, 150)];
  const knots = [-1, 0, 1].map((t) => ({
    x: x + t * length * Math.cos(heading) + chance.spread(5),
    y: y + t * length * Math.sin(heading) + chance.spread(5),
    corner: false,
  }));
  sheet.paper.stroke(spline(knots), { width: chance.scale(0.7, 4), darkness: chance.uniform(0.15, 1) });
}

/** An empty box, from one to tick to one for a signature. */
function frame(sheet: Sheet, chance: Chance): void {
  const [x, y] = [sheet.reach.x * chance.spread(0.4), sheet.reach.y * chance.spread(0.4)];
  const down = chance.scale(0.25, 2);
  const across = down * chance.scale(0.8, 4);
  const rule = anyRule(sheet.size, 0.05, chance);
  for (const side of [-1, 1]) {
    sheet.rule([x - across, y + side * down, x + across, y + side * down], rule);
    sheet.rule([x + side * across, y - down, x + side * across, y + down], rule);
  }
}

function stamp(sheet: Sheet, chance: Chance): void {
  const [x, y] = anywhere(sheet, chance);
  const pen = { width: chance.uniform(1, 3), darkness: chance.uniform(0.2, 0.8), fading: chance.next() };
  const radius = chance.uniform(32, 80);
  for (const r of [radius, radius - chance.uniform(3, 12)]) {
    const ring: Stroke = Array.from({ length: 82 }, (_, i) => {
      const angle = (Math.floor(i / 2) * Math.PI) / 20;
      return i % 2 ? y + r * Math.sin(angle) : x + r * Math.cos(angle);
    });
    sheet.paper.stroke(ring, pen);
  }
}

/** Writing on the other side of the page: faint, soft and mirrored. */
function showThrough(sheet: Sheet, sources: Sources, chance: Chance): void {
  const pen = { width: sheet.size * chance.uniform(0.1, 0.2), darkness: chance.uniform(0.04, 0.12) };
  for (let lines = 1 + chance.integer(3); lines > 0; lines--) {
    const text = chance.happens(0.5) ? word(chance) : String(chance.integer(10_000));
    const [dx, dy] = anywhere(sheet, chance);
    const mirror = { xx: -sheet.size, xy: 0, yx: 0, yy: sheet.size, dx, dy };
    write(sheet.paper, compose(text, anyHand(text, sources, chance), chance), mirror, pen, chance);
  }
}

/** A smudge, a blot or a punched hole. */
function stain(sheet: Sheet, chance: Chance): void {
  const [x, y] = anywhere(sheet, chance);
  const width = chance.scale(6, 40);
  const isCovering = sheet.lines.some(
    (line) => Math.hypot(line.x - x, line.y - y) < (line.width + line.height + width) / 2,
  );
  const darkness = chance.uniform(0.1, isCovering ? 0.4 : 1.2);
  sheet.paper.stroke([x, y, x + chance.spread(width / 6), y + chance.spread(width / 6)], { width, darkness });
}

/** Beyond the paper's edge lies a scanner's lid or a desk, plain or grained. It hides the writing there. */
function desk(sheet: Sheet, chance: Chance): void {
  const { ink, paper, lines } = sheet;
  const { width, height } = paper;
  const heading = (chance.integer(4) * Math.PI) / 2 + chance.spread(chance.happens(0.6) ? 0.02 : 0.2);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const edge = chance.uniform(-0.2, 0.42) * (width * Math.abs(cos) + height * Math.abs(sin));
  const beyond = (x: number, y: number): number => (x - width / 2) * cos + (y - height / 2) * sin - edge;
  const tone = chance.weighted([
    [35, 6],
    [50, chance.scale(0.25, 2)],
    [15, -chance.uniform(0.1, 0.4)],
  ]);
  const grain = chance.happens(0.4) ? chance.uniform(0.05, 0.5) : 0;
  const [along, across, sway] = [chance.spread(0.5), chance.spread(0.5), chance.scale(0.01, 0.15)];
  for (let y = 0, i = 0; y < height; y++) {
    const phase = across * y + 1.5 * Math.sin(sway * y);
    for (let x = 0; x < width; x++, i++) {
      const cover = Math.min(1, beyond(x, y));
      if (cover <= 0) continue;
      const wave = grain && grain * Math.sin(along * x + phase + 2 * Math.sin(0.31 * (along * x + phase)));
      paper.data[i] += cover * (tone + wave - paper.data[i]);
      ink.data[i] = 0;
    }
  }
  // The edges of the pages beneath.
  for (let inset = 0, pages = chance.pick([0, 0, 1, 2, 3]); pages > 0; pages--) {
    inset += chance.uniform(2, 6);
    const [x, y] = [width / 2 + (edge + inset - 6) * cos, height / 2 + (edge + inset - 6) * sin];
    const far = width + height;
    printRule(
      paper,
      [x + far * sin, y - far * cos, x - far * sin, y + far * cos],
      anyRule(20, 0, chance),
      chance,
    );
  }
  for (const line of lines) line.isVisible = (x, y) => beyond(x, y) < 0;
}
