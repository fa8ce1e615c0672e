import { findWriting } from "./detect/find-writing.js";
import type { Page } from "./image/page.js";
import { doubted, judge } from "./judge/judge.js";
import type { Line, Shape } from "./line.js";
import type { Networks } from "./networks/networks.js";
import { readRows } from "./read-rows.js";
import { sum } from "./statistics.js";

/** In pixels. A thinner image holds nothing legible, and would be magnified without end. */
const LEAST_SIDE = 6;
/** The page is tried upside down too when its numbers have this chance of being so. */
const MAY_BE_TURNED = 0.3;
/** One way up is believed when it reads this many times as well as the other. */
const CLEARLY_BETTER = 3;

/** The lines of a page, whichever way up it lies. */
export function readPage(networks: Networks, page: Page, shape: Shape): Line[] {
  if (Math.min(page.bounds.width, page.bounds.height) < LEAST_SIDE) return [];
  const found = findWriting(networks.detector, page, page.bounds);
  const read = (
    turned: Page,
    segments = findWriting(networks.detector, turned, turned.bounds).segments,
  ): { lines: Line[]; chance: number } => {
    const { rows, turned: chance } = readRows(networks, turned, segments, shape);
    const lines = rows.map((row) => ({
      ...judge(row, networks.calibration),
      box: turned.boxInImage(row.run),
    }));
    return { lines, chance };
  };
  const upright = read(page, found.segments);
  const turns = found.isSideways ? [1, 3] : upright.chance > MAY_BE_TURNED ? [2] : [];
  const merit = (lines: Line[]): number => sum(lines, ({ confidence, digits }) => confidence * digits.length);
  const [best, next = []] = [upright, ...turns.map((quarters) => read(page.turned(quarters)))]
    .map(({ lines }) => lines)
    .sort((a, b) => merit(b) - merit(a));
  if (
    merit(best) >= CLEARLY_BETTER * merit(next) &&
    (found.isSideways || best.some(({ confidence }) => confidence > 0.5))
  )
    return best;
  return (found.isSideways ? best : upright.lines).map((line) =>
    line.accepted ? doubted(line, "turned") : line,
  );
}
