import { createPlane, type Plane } from "../image/plane.js";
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
 * Gives a strip of ink the spacing that the network knows: digits close together, and groups clearly apart. Gaps are
 * found in the pixels and not between the marks, so that a digit mistaken for a rule cannot be cut out.
 */
export function respace(strip: Plane, faintest: number, size: number): Plane {
  const { data, width, height } = strip;
  const gaps = findGaps(strip, faintest).filter(({ from, to }) => to - from > NARROWEST_GAP * size);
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
  while (x < width) columns.push(x++);
  const spaced = createPlane(columns.length, height);
  for (let y = 0, out = 0; y < height; y++)
    for (const column of columns) spaced.data[out++] = data[y * width + column];
  return spaced;
}

/** The runs of columns, between the first ink and the last, that hold no more ink than a ruled line gives. */
function findGaps({ data, width, height }: Plane, faintest: number): Gap[] {
  const inked = new Uint32Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (data[y * width + x] >= faintest) inked[x]++;
  }
  const ruling = 1.3 * inked.toSorted()[Math.floor(0.15 * width)];
  const gaps = [];
  for (let x = 0, last = -1; x < width; x++) {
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
