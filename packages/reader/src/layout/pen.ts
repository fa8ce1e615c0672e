import type { Box } from "../image/box.js";
import { levelAt, type Plane } from "../image/plane.js";

/** What the image says for one polarity: dark on light, or light on dark. */
export interface Pen {
  light: boolean;
  /** How much of the image looks like strokes of this polarity. Only the ratio between the two means anything. */
  evidence: number;
  /** The width of the broadest strokes, and of most, in pixels. */
  width: number;
  usualWidth: number;
  /** The stretches of rows that lie in a clear stroke, for one row in every `step`. */
  strokes: Box[];
  step: number;
}

/** A valley or a ridge in one row of pixels. */
interface Crossing extends Box {
  depth: number;
  thickness: number;
  steepness: number;
}

const MOST_ROWS = 400;

/**
 * Measures strokes where rows of pixels cross them, likelier polarity first. The gaps between strokes look like
 * strokes of the other polarity, but are fewer and wider; the edge of a page or a shadow looks like neither.
 */
export function findPens(grey: Plane): Pen[] {
  const step = Math.max(grey.height > 40 ? 2 : 1, Math.round(grey.height / MOST_ROWS));
  const swing = leastSwing(grey, step);
  const valleys: Crossing[] = [];
  const ridges: Crossing[] = [];
  for (let y = step >> 1; y < grey.height; y += step) scanRow(grey, y, swing, valleys, ridges);
  const widest = Math.max(12, 0.35 * Math.min(grey.width, grey.height));
  const pens = [summarise(valleys, false, step, widest), summarise(ridges, true, step, widest)];
  return pens.sort((a, b) => b.evidence - a.evidence);
}

/** The change of level that is more than noise. */
function leastSwing({ data, width, height }: Plane, step: number): number {
  const changes = new Uint32Array(256);
  for (let y = 0; y < height; y += 4 * step) {
    for (let i = y * width + 1; i < (y + 1) * width; i++) changes[Math.abs(data[i] - data[i - 1])]++;
  }
  return Math.min(40, 6 + 5 * levelAt(changes, 0.5));
}

function scanRow(grey: Plane, y: number, swing: number, valleys: Crossing[], ridges: Crossing[]): void {
  const { data, width } = grey;
  const end = (y + 1) * width;
  let [lowest, highest, before, turn] = [y * width, y * width, -1, -1];
  let heading = 0;
  for (let i = y * width + 1; i <= end; i++) {
    if (i < end && data[i] < data[lowest]) lowest = i;
    if (i < end && data[i] > data[highest]) highest = i;
    const falls = heading >= 0 && (i === end || data[highest] - data[i] >= swing);
    if (!falls && !(heading <= 0 && (i === end || data[i] - data[lowest] >= swing))) continue;
    const next = falls ? highest : lowest;
    if (before >= 0) (falls ? valleys : ridges).push(measure(grey, before, turn, next, falls ? 1 : -1));
    before = turn;
    turn = next;
    heading = falls ? -1 : 1;
    lowest = highest = i;
  }
}

/** The crossing at the turning point `at`, between two others. `sign` is 1 for a valley and −1 for a ridge. */
function measure({ data, width }: Plane, before: number, at: number, after: number, sign: number): Crossing {
  const depth = Math.min(sign * (data[before] - data[at]), sign * (data[after] - data[at]));
  const half = sign * data[at] + depth / 2;
  let left = at;
  let right = at;
  while (sign * data[left] < half) left--;
  while (sign * data[right] < half) right++;
  const across = right - left - 1;
  // A row that runs along a stroke measures its length, so the column gets a say.
  const middle = (left + right) >> 1;
  let down = 1;
  for (let i = middle - width; down < across && i >= 0 && sign * data[i] < half; i -= width) down++;
  for (let i = middle + width; down < across && i < data.length && sign * data[i] < half; i += width) down++;
  const steepness = Math.min(sign * (data[left] - data[left + 1]), sign * (data[right] - data[right - 1]));
  const y = (at / width) | 0;
  return { x: left + 1 - y * width, y, width: across, height: 1, depth, thickness: down, steepness };
}

function summarise(all: Crossing[], light: boolean, step: number, widest: number): Pen {
  // A sheet of paper on a desk is a ridge as well.
  const crossings = all.filter(({ thickness }) => thickness < widest);
  let [evidence, deepest, steepest] = [0, 0, 0];
  for (const { depth, thickness, steepness } of crossings) {
    evidence += (depth * depth * steepness * (1 - thickness / widest)) / Math.sqrt(thickness);
    deepest = Math.max(deepest, depth);
    steepest = Math.max(steepest, steepness);
  }
  // Shadows are valleys too, but shallow or soft ones.
  const strokes = crossings.filter(
    ({ depth, steepness }) => depth > 0.55 * deepest && steepness > 0.2 * steepest,
  );
  const widths = new Uint32Array(strokes.map(({ thickness }) => thickness)).sort();
  const usualWidth = widths[widths.length >> 1] ?? 0;
  // A stroke is longer than it is wide, which a blot or a junction is not. So enough rows must be as wide.
  const broadest = widths.findLast((width, i) => (widths.length - i) * step >= 1.5 * width) ?? 0;
  return { light, evidence, width: Math.max(broadest, usualWidth), usualWidth, strokes, step };
}
