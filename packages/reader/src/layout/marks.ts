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
  piece?: Piece;
}

interface Piece {
  runs: number[];
  darkness: number;
  halfOutline: number;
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
      const run: Run = { y, start, end: x, peak, covered: 0, parent: undefined, piece: undefined };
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
  const pieces: Piece[] = [];
  for (const run of runs) {
    const root = rootOf(run);
    if (!root.piece) pieces.push((root.piece = { runs: [], darkness: 0, halfOutline: 0 }));
    root.piece.runs.push(run.y, run.start, run.end);
    root.piece.darkness += (run.peak - blank) * (run.end - run.start);
    root.piece.halfOutline += 1 + run.end - run.start - run.covered;
  }
  return pieces.map(({ runs, darkness, halfOutline }) => {
    const mark = toMark(runs, 0, 0);
    mark.strength = darkness / mark.area;
    mark.thickness = mark.area / halfOutline;
    return mark;
  });
}

export function toMark(runs: number[], strength: number, thickness: number): Mark {
  let x = Infinity;
  let right = 0;
  let area = 0;
  for (let i = 0; i < runs.length; i += 3) {
    x = Math.min(x, runs[i + 1]);
    right = Math.max(right, runs[i + 2]);
    area += runs[i + 2] - runs[i + 1];
  }
  const height = runs[runs.length - 3] + 1 - runs[0];
  return {
    x,
    y: runs[0],
    width: right - x,
    height,
    runs,
    area,
    strength,
    thickness,
    shaped: isShaped(runs, area),
  };
}

/** Compares a mark with the ellipse of the same moments, which a bar or a blot would fill. */
function isShaped(runs: number[], area: number): boolean {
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
