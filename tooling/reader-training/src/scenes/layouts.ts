import type { Chance } from "../chance.js";
import { anyRule } from "../synthesis/ruling.js";
import { anyText, word } from "../synthesis/texts.js";
import type { Item, Sheet } from "./sheet.js";

const widthOf = ({ bounds }: Item): number => bounds.right - bounds.left;
const heightOf = ({ bounds }: Item): number => bounds.bottom - bounds.top;

const shortNumber = (chance: Chance): string =>
  String(chance.integer(chance.pick([10, 10, 100, 100, 1000]))) + chance.pick(["", "", "", "."]);

const printedWords = (chance: Chance): string =>
  Array.from({ length: 1 + chance.integer(3) }, () => `${word(chance)}a`).join(" ") +
  chance.pick(["", "", ":", "."]);

/** Something no wider than `room`, if a few tries find it. */
function anyItem(sheet: Sheet, room: number, chance: Chance): Item | undefined {
  for (let tries = 0; tries < 5; tries++) {
    const text = room < 2.5 || tries > 2 || chance.happens(0.3) ? shortNumber(chance) : anyText(chance);
    if (text === "" || 0.5 * text.length > room + 0.5) continue;
    const item = sheet.written(text);
    if (widthOf(item) <= room) return item;
  }
  return undefined;
}

/** One line, or none, as a crop of a field or a cell shows it: with sides of the cell, and bits of its neighbours. */
export function layField(sheet: Sheet, chance: Chance): void {
  const { reach, size } = sheet;
  const item = chance.happens(0.92)
    ? anyItem(sheet, 2 * reach.x + (chance.happens(0.1) ? 0.6 : 0), chance)
    : undefined;
  const scale = item ? Math.min(1, (2.05 * reach.y) / heightOf(item)) : 1;
  const [across, down] = item
    ? [(scale * widthOf(item)) / 2, (scale * heightOf(item)) / 2]
    : [0.6 * reach.x, 0.5];
  const [x, y] = [(reach.x - across) * chance.spread(0.33), (reach.y - down) * chance.spread(0.3)];
  if (item) sheet.put(item, x, y, { scale });
  if (item?.pitch || chance.happens(0.5)) return;
  for (const side of [-1, 1]) {
    const [wallX, wallY] = [
      chance.uniform(Math.min(reach.x, side * x + across + 0.08), reach.x) * side,
      chance.uniform(side * y + down - 0.1, reach.y) * side,
    ];
    if (down < 0.93 * reach.y && chance.happens(0.55))
      sheet.rule([wallX, -reach.y, wallX, reach.y], anyRule(size, 0.08, chance));
    if (chance.happens(0.55)) sheet.rule([-reach.x, wallY, reach.x, wallY], anyRule(size, 0.4, chance));
    const other = chance.happens(0.25) && anyItem(sheet, 2 * reach.x, chance);
    if (other)
      sheet.put(other, chance.spread(0.4), side * (reach.y + heightOf(other) * chance.uniform(0.15, 0.45)), {
        room: false,
      });
  }
}

/** Lines of numbers, words and print, from crowded to nearly bare, on plain, ruled or squared paper. */
export function layRows(sheet: Sheet, chance: Chance): void {
  const { size } = sheet;
  // From afar, a block of small writing in the middle of a page has the outline of a digit.
  const spread = size < 6 ? chance.uniform(0.4, 1) : 1;
  const reach = { x: spread * sheet.reach.x, y: spread * sheet.reach.y };
  const pitch = chance.happens(0.3) ? chance.uniform(1.25, 1.7) : chance.uniform(1.7, 3.4);
  const filled = chance.pick([0.2, 0.7, 1, 1]);
  const print = chance.pick([0, 0.1, 0.2, 0.6]);
  const rule = chance.happens(0.35) && anyRule(size, 0.35, chance);
  const drop = chance.uniform(0.42, Math.min(0.9, pitch / 2));
  for (let y = -reach.y + chance.uniform(-0.3, Math.min(pitch, 2 * reach.y)); y < reach.y + 0.4; y += pitch) {
    if (rule) sheet.rule([-reach.x, y + drop, reach.x, y + drop], rule);
    for (
      let x = -reach.x + chance.uniform(-1.5, Math.min(2, reach.x));
      x < reach.x;
      x += chance.uniform(1.4, 4)
    ) {
      if (size < 60 && !chance.happens(filled)) {
        x += 2;
        continue;
      }
      const isPrint = chance.happens(print);
      const item = isPrint
        ? sheet.printed(printedWords(chance))
        : chance.happens(0.08)
          ? sheet.sign(chance.pick("XX++✓-_=."))
          : anyItem(sheet, 12, chance);
      if (!item) continue;
      const wanted = isPrint ? chance.uniform(0.4, 1) : Math.exp(chance.spread(0.13));
      const scale = Math.min(wanted, (1.05 * pitch) / heightOf(item));
      sheet.put(item, x + (scale * widthOf(item)) / 2, y + chance.spread(0.06), { scale, room: pitch > 1.7 });
      x += scale * widthOf(item);
    }
  }
  if (chance.happens(0.15)) {
    const step = chance.uniform(0.55, 1.5);
    grid(
      sheet,
      step,
      step,
      { ...anyRule(size, 0, chance), width: chance.uniform(0.6, 1.4), darkness: chance.uniform(0.15, 0.7) },
      chance,
    );
  }
}

/** Ruled cells, some of them filled in. */
export function layTable(sheet: Sheet, chance: Chance): void {
  const [across, down] = [chance.scale(1.5, 7), chance.uniform(1.3, 3)];
  const filled = chance.pick([0.3, 0.7, 0.95]);
  for (const [x, y] of grid(sheet, across, down, anyRule(sheet.size, 0.15, chance), chance)) {
    if (!chance.happens(filled)) continue;
    const item = chance.happens(0.1)
      ? sheet.printed(`${word(chance)}a`)
      : anyItem(sheet, across - 0.2, chance);
    if (!item) continue;
    const scale = Math.min(item.writing ? 1 : 0.6, down / heightOf(item), across / widthOf(item));
    const [spareX, spareY] = [across - scale * widthOf(item), down - scale * heightOf(item) + 0.15];
    sheet.put(item, x + spareX * chance.spread(0.15), y + spareY * chance.spread(0.16), {
      scale,
      room: false,
    });
  }
}

/** Rules the whole sheet both ways, and gives the centres of the cells. */
function grid(
  sheet: Sheet,
  across: number,
  down: number,
  rule: ReturnType<typeof anyRule>,
  chance: Chance,
): number[][] {
  const { reach } = sheet;
  const steps = (far: number, step: number): number[] => {
    const first = -far - step * chance.next();
    return Array.from({ length: Math.ceil((far - first) / step) }, (_, k) => first + k * step);
  };
  const [columns, rows] = [steps(reach.x, across), steps(reach.y, down)];
  const upright = chance.happens(0.7) ? rule : { ...anyRule(sheet.size, 0, chance), darkness: rule.darkness };
  for (const x of columns) sheet.rule([x, -reach.y, x, reach.y], upright);
  for (const y of rows) sheet.rule([-reach.x, y, reach.x, y], rule);
  return rows.flatMap((y) => columns.map((x) => [x + across / 2, y + down / 2]));
}
