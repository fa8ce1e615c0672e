import type { Box } from "../image/box.js";
import type { Ink } from "./ink.js";
import { findThresholds, TILE_BITS } from "./thresholds.js";

/** A connected piece of ink: a digit, several that touch, part of one, or dirt. */
export interface Mark extends Box {
  /** y, first x and last x + 1 of each of its runs of pixels. */
  runs: number[];
  area: number;
  /** How far the middle of its strokes stands out from the paper. */
  strength: number;
  /** The mean width of its strokes. */
  thickness: number;
  /** Whether it bends or branches, as all digits but a plain 1 do, and wood grain, edges and blots do not. */
  shaped: boolean;
}

interface Run {
  y: number;
  start: number;
  end: number;
  peak: number;
  /** How many of its pixels have ink above them. */
  covered: number;
  parent?: Run;
  mark?: Mark;
}

export function findMarks(ink: Ink): Mark[] {
  const { data, width, height } = ink.plane;
  const { faintest } = ink;
  const thresholds = findThresholds(ink);
  const runs: Run[] = [];
  for (let y = 0, above = 0; y < height; y++) {
    const rowStart = runs.length;
    const tiles = (y >> TILE_BITS) * thresholds.width;
    for (let x = 0, row = y * width; x < width; x++) {
      if (data[row + x] < faintest) continue;
      const start = x;
      let peak = 0;
      for (; x < width && data[row + x] >= thresholds.data[tiles + (x >> TILE_BITS)]; x++) {
        peak = Math.max(peak, data[row + x]);
      }
      if (x === start) continue;
      const run: Run = { y, start, end: x, peak, covered: 0, parent: undefined, mark: undefined };
      while (above < rowStart && runs[above].end < start) above++;
      for (let i = above; i < rowStart && runs[i].start <= x; i++) {
        run.covered += Math.min(x, runs[i].end) - Math.max(start, runs[i].start);
        const root = rootOf(runs[i]);
        const other = rootOf(run);
        if (root !== other) other.parent = root;
      }
      runs.push(run);
    }
    above = rowStart;
  }
  return collect(runs, ink.blank);
}

function rootOf(run: Run): Run {
  while (run.parent) {
    run.parent = run.parent.parent ?? run.parent;
    run = run.parent;
  }
  return run;
}

function collect(runs: readonly Run[], blank: number): Mark[] {
  const marks: Mark[] = [];
  for (const run of runs) {
    const { y, start, end } = run;
    const root = rootOf(run);
    if (!root.mark) {
      root.mark = {
        x: start,
        y,
        width: 0,
        height: 0,
        runs: [],
        area: 0,
        strength: 0,
        thickness: 0,
        shaped: false,
      };
      marks.push(root.mark);
    }
    const { mark } = root;
    mark.width = Math.max(mark.x + mark.width, end) - Math.min(mark.x, start);
    mark.x = Math.min(mark.x, start);
    mark.height = y + 1 - mark.y;
    mark.runs.push(y, start, end);
    mark.area += end - start;
    mark.strength += (run.peak - blank) * (end - start);
    // Half the outline, for now: a stroke's area over that is its width.
    mark.thickness += 1 + end - start - run.covered;
  }
  for (const mark of marks) {
    mark.strength /= mark.area;
    mark.thickness = mark.area / mark.thickness;
    mark.shaped = isShaped(mark);
  }
  return marks;
}

/** Compares a mark with the ellipse of the same moments, which a bar or a blot would fill. */
function isShaped({ runs, area }: Mark): boolean {
  let [sx, sy, sxx, sxy, syy] = [0, 0, 0, 0, 0];
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    const x = (runs[i + 1] + runs[i + 2]) / 2;
    const share = (runs[i + 2] - runs[i + 1]) / area;
    sx += share * x;
    sy += share * y;
    sxx += share * (x * x + (share * area) ** 2 / 12);
    sxy += share * x * y;
    syy += share * (y * y + 1 / 12);
  }
  const [xx, xy, yy] = [sxx - sx * sx, sxy - sx * sy, syy - sy * sy];
  const axes = Math.sqrt(Math.max(0, xx * yy - xy * xy));
  return area < 0.72 * 4 * Math.PI * axes && axes > 0.14 * (xx + yy);
}
