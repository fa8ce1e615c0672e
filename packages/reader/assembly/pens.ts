// Strokes, measured where rows of pixels cross them. src/layout/pen.ts describes a pen's numbers.
import { Finding, newIntegers, Plane, tally } from "./buffers";
import { levelAt } from "./levels";

const MOST_ROWS = 400;

/** A valley or a ridge in one row of pixels. */
class Crossing {
  constructor(
    readonly x: i32,
    readonly y: i32,
    readonly width: i32,
    readonly depth: i32,
    readonly thickness: i32,
    readonly steepness: i32,
  ) {}
}

/** The dark pen, and then the light one. */
export function findPens(grey: Plane): Finding[] {
  const step = max(grey.height > 40 ? 2 : 1, (grey.height + MOST_ROWS / 2) / MOST_ROWS);
  const swing = leastSwing(grey, step);
  const valleys: Crossing[] = [];
  const ridges: Crossing[] = [];
  for (let y = step >> 1; y < grey.height; y += step) scanRow(grey, y, swing, valleys, ridges);
  return [summarise(valleys, grey, step), summarise(ridges, grey, step)];
}

/** The change of level that is more than noise. */
function leastSwing(grey: Plane, step: i32): i32 {
  const changes = newIntegers(256);
  for (let y = 0; y < grey.height; y += 4 * step) {
    for (let i = y * grey.width + 1; i < (y + 1) * grey.width; i++)
      tally(changes, abs(grey.at(i) - grey.at(i - 1)));
  }
  return min(40, 6 + 5 * levelAt(changes, 0.5));
}

function scanRow(grey: Plane, y: i32, swing: i32, valleys: Crossing[], ridges: Crossing[]): void {
  const end = (y + 1) * grey.width;
  // prettier-ignore
  let lowest = y * grey.width, highest = lowest, before = -1, turn = -1, heading = 0;
  for (let i = lowest + 1; i <= end; i++) {
    const level = grey.at(i);
    if (i < end && level < grey.at(lowest)) lowest = i;
    if (i < end && level > grey.at(highest)) highest = i;
    const falls = heading >= 0 && (i == end || grey.at(highest) - level >= swing);
    if (!falls && !(heading <= 0 && (i == end || level - grey.at(lowest) >= swing))) continue;
    const next = falls ? highest : lowest;
    if (before >= 0) (falls ? valleys : ridges).push(measure(grey, y, before, turn, next, falls ? 1 : -1));
    before = turn;
    turn = next;
    heading = falls ? -1 : 1;
    lowest = highest = i;
  }
}

/** The crossing at the turning point `at`, between two others. `sign` is 1 for a valley and −1 for a ridge. */
function measure(grey: Plane, y: i32, before: i32, at: i32, after: i32, sign: i32): Crossing {
  const width = grey.width;
  const depth = min(sign * (grey.at(before) - grey.at(at)), sign * (grey.at(after) - grey.at(at)));
  const half = sign * grey.at(at) + ((depth + 1) >> 1);
  let left = at;
  let right = at;
  while (sign * grey.at(left) < half) left--;
  while (sign * grey.at(right) < half) right++;
  const across = right - left - 1;
  // A row that runs along a stroke measures its length, so the column gets a say.
  const middle = (left + right) >> 1;
  let down = 1;
  for (let i = middle - width; down < across && i >= 0 && sign * grey.at(i) < half; i -= width) down++;
  for (let i = middle + width; down < across && i < grey.length && sign * grey.at(i) < half; i += width)
    down++;
  const steepness = min(
    sign * (grey.at(left) - grey.at(left + 1)),
    sign * (grey.at(right) - grey.at(right - 1)),
  );
  return new Crossing(left + 1 - y * width, y, across, depth, down, steepness);
}

function summarise(crossings: Crossing[], grey: Plane, step: i32): Finding {
  // A sheet of paper on a desk is a ridge as well.
  const widest = max(12, 0.35 * min(grey.width, grey.height));
  // prettier-ignore
  let evidence = 0.0, deepest = 0, steepest = 0;
  for (let i = 0; i < crossings.length; i++) {
    const c = crossings[i];
    if (c.thickness >= widest) continue;
    evidence += (c.depth * c.depth * c.steepness * (1 - c.thickness / widest)) / sqrt<f64>(c.thickness);
    deepest = max(deepest, c.depth);
    steepest = max(steepest, c.steepness);
  }
  // Shadows are valleys too, but shallow or soft ones.
  const strokes: Crossing[] = [];
  const widths = newIntegers(<i32>widest + 1);
  for (let i = 0; i < crossings.length; i++) {
    const c = crossings[i];
    if (c.thickness >= widest || c.depth <= 0.55 * deepest || c.steepness <= 0.2 * steepest) continue;
    strokes.push(c);
    widths[c.thickness]++;
  }
  // prettier-ignore
  let usual = 0, broadest = 0;
  for (let width = widths.length - 1, asWide = 0; width > 0; width--) {
    if (widths[width] == 0) continue;
    asWide += widths[width];
    if (!usual && 2 * asWide >= strokes.length) usual = width;
    // A stroke is longer than it is wide, which a blot or a junction is not. So enough rows must be as wide.
    if (!broadest && asWide * step >= 1.5 * width) broadest = width;
  }
  const measures: f64[] = [evidence, max(broadest, usual), usual];
  return new Finding(measures.concat(spreadOf(strokes)), countByRow(strokes, grey.height, step));
}

/** The box around the strokes, and whether its first mark may be a point. */
function spreadOf(strokes: Crossing[]): f64[] {
  if (strokes.length == 0) return [0, 0, 0, 0, 0];
  const top = strokes[0].y;
  const height = strokes[strokes.length - 1].y + 1 - top;
  // prettier-ignore
  let left = i32.MAX_VALUE, right = 0, startsLow = true;
  for (let i = 0; i < strokes.length; i++) {
    left = min(left, strokes[i].x);
    right = max(right, strokes[i].x + strokes[i].width);
  }
  for (let i = 0; i < strokes.length && startsLow; i++) {
    const c = strokes[i];
    if (c.x < left + 0.2 * height) startsLow = c.y > top + 0.7 * height && c.width < 0.25 * height;
  }
  return [left, top, right - left, height, f64(startsLow)];
}

function countByRow(strokes: Crossing[], height: i32, step: i32): i32[] {
  const counts = newIntegers((height + step - 1) / step);
  for (let i = 0; i < strokes.length; i++) counts[strokes[i].y / step]++;
  return counts;
}
