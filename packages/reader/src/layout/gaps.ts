import { digitHeight, type Row } from "./glyph.js";
import { quantile } from "./statistics.js";

// In digit heights.
const NARROWEST_GAP = 0.1;
const USUAL_GAP = 0.45;
const GROUP_GAP = 1.3;

interface Gap {
  from: number;
  to: number;
}

/**
 * The columns that give a strip the spacing that the network knows: digits close together, and groups clearly apart.
 * Gaps are found in each column's count of ink, and not between the marks, so that a digit mistaken for a rule cannot
 * be cut out.
 */
export function respace(inked: readonly number[], size: number): number[] {
  const gaps = findGaps(inked).filter(({ from, to }) => to - from > NARROWEST_GAP * size);
  const usual = quantile(gaps, 0.49, ({ from, to }) => to - from);
  const shrink = gaps.length > 1 ? Math.min(1, (USUAL_GAP * size) / usual) : 1;
  const columns: number[] = [];
  let x = 0;
  for (const { from, to } of gaps) {
    const partsGroups = to - from > Math.max(0.65 * size, 2 * usual);
    const wanted = Math.ceil(
      partsGroups ? GROUP_GAP * size : Math.min(shrink * (to - from), GROUP_GAP * size),
    );
    while (x < from) columns.push(x++);
    for (let i = 0; i < wanted; i++) columns.push(from + Math.floor((i * (to - from)) / wanted));
    x = to;
  }
  while (x < inked.length) columns.push(x++);
  return columns;
}

/** The runs of columns, between the first ink and the last, that hold no more ink than a ruled line gives. */
function findGaps(inked: readonly number[]): Gap[] {
  const ruling = 1.3 * Int32Array.from(inked).sort()[Math.floor(0.15 * inked.length)];
  const gaps = [];
  for (let x = 0, last = -1; x < inked.length; x++) {
    if (inked[x] <= ruling) continue;
    if (last >= 0 && x > last + 1) gaps.push({ from: last + 1, to: x });
    last = x;
  }
  return gaps;
}

/** Whether some of a row's digits stand well apart from the rest. Evenly spread digits are one group. */
export function hasGroups(row: Row, digits: number): boolean {
  const size = digitHeight(row);
  const gaps: number[] = [];
  let reached: number | undefined;
  for (const { left, right } of row.toSorted((a, b) => a.left - b.left)) {
    if (reached !== undefined) gaps.push(left - reached);
    reached = Math.max(reached ?? right, right);
  }
  // Only the widest are between digits, and digits that touch have none.
  const [widest = 0] = gaps.sort((a, b) => b - a);
  const usual = gaps[Math.floor((digits - 1) / 2)] ?? 0;
  return widest > Math.max(0.4 * size, 1.7 * usual) || (digits === 2 && widest > 2.5 * size);
}
