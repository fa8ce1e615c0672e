// Connected pieces of ink. src/layout/marks.ts describes a mark's numbers.
import { Finding, Plane } from "./buffers";
import { isScrap } from "./erase";
import { findThresholds, TILE_BITS } from "./thresholds";

class Run {
  /** How many of its pixels have ink above them. */
  covered: i32 = 0;
  parent: Run | null = null;
  piece: Piece | null = null;

  constructor(
    readonly y: i32,
    readonly start: i32,
    readonly end: i32,
    readonly peak: i32,
  ) {}
}

class Piece {
  readonly runs: i32[] = [];
  area: i32 = 0;
  darkness: f64 = 0;
  halfOutline: f64 = 0;
}

/** The marks, but for those that the `courses` of erased rules explain. */
// prettier-ignore
export function findMarks(plane: Plane, blank: i32, faintest: i32, radius: i32, courses: Plane | null): Finding[] {
  const pieces = collect(findRuns(plane, faintest, findThresholds(plane, blank, faintest, radius)), blank);
  const marks: Finding[] = [];
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    const strength = piece.darkness / piece.area;
    if (courses && isScrap(piece.runs, piece.area, strength, courses)) continue;
    marks.push(describeMark(piece.runs, strength, piece.area / piece.halfOutline));
  }
  return marks;
}

/** The runs of ink in each row, each joined to those that it touches in the row above. */
function findRuns(plane: Plane, faintest: i32, thresholds: Plane): Run[] {
  const width = plane.width;
  const runs: Run[] = [];
  for (let y = 0, above = 0; y < plane.height; y++) {
    const rowStart = runs.length;
    const tiles = (y >> TILE_BITS) * thresholds.width;
    for (let x = 0, row = y * width; x < width; x++) {
      if (plane.at(row + x) < faintest) continue;
      const start = x;
      let peak = 0;
      for (; x < width && plane.at(row + x) >= thresholds.at(tiles + (x >> TILE_BITS)); x++) {
        peak = max(peak, plane.at(row + x));
      }
      if (x == start) continue;
      const run = new Run(y, start, x, peak);
      while (above < rowStart && runs[above].end < start) above++;
      for (let i = above; i < rowStart && runs[i].start <= x; i++) {
        run.covered += min(x, runs[i].end) - max(start, runs[i].start);
        const root = rootOf(runs[i]);
        const other = rootOf(run);
        if (root != other) other.parent = root;
      }
      runs.push(run);
    }
    above = rowStart;
  }
  return runs;
}

function rootOf(run: Run): Run {
  for (let parent = run.parent; parent; parent = run.parent) {
    const grandparent = parent.parent;
    if (!grandparent) return parent;
    run.parent = grandparent;
    run = grandparent;
  }
  return run;
}

function collect(runs: Run[], blank: i32): Piece[] {
  const pieces: Piece[] = [];
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i];
    const root = rootOf(run);
    let piece = root.piece;
    if (!piece) pieces.push((piece = new Piece()));
    root.piece = piece;
    piece.runs.push(run.y);
    piece.runs.push(run.start);
    piece.runs.push(run.end);
    piece.area += run.end - run.start;
    piece.darkness += (run.peak - blank) * (run.end - run.start);
    piece.halfOutline += 1 + run.end - run.start - run.covered;
  }
  return pieces;
}

export function describeMark(runs: i32[], strength: f64, thickness: f64): Finding {
  let x = i32.MAX_VALUE;
  let right = 0;
  let area = 0;
  for (let i = 0; i < runs.length; i += 3) {
    x = min(x, runs[i + 1]);
    right = max(right, runs[i + 2]);
    area += runs[i + 2] - runs[i + 1];
  }
  const height = runs[runs.length - 3] + 1 - runs[0];
  return new Finding(
    [x, runs[0], right - x, height, area, strength, thickness, f64(isShaped(runs, area))],
    runs,
  );
}

/** Compares a mark with the ellipse of the same moments, which a bar or a blot would fill. */
function isShaped(runs: i32[], area: f64): bool {
  // prettier-ignore
  let sx = 0.0, sy = 0.0, sxx = 0.0, sxy = 0.0, syy = 0.0;
  for (let i = 0; i < runs.length; i += 3) {
    const y: f64 = runs[i];
    const x = 0.5 * (runs[i + 1] + runs[i + 2]);
    const length: f64 = runs[i + 2] - runs[i + 1];
    const share = length / area;
    sx += share * x;
    sy += share * y;
    sxx += share * (x * x + (length * length) / 12);
    sxy += share * x * y;
    syy += share * (y * y + 1.0 / 12);
  }
  const xx = sxx - sx * sx;
  const xy = sxy - sx * sy;
  const yy = syy - sy * sy;
  const axes = sqrt(max(0, xx * yy - xy * xy));
  return area < 0.72 * 4 * Math.PI * axes && axes > 0.14 * (xx + yy);
}
