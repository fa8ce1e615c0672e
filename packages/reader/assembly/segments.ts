// Straight stretches of ink. src/layout/segments.ts describes a segment's numbers.
import { Axes, Finding, newIntegers, newPlane, Plane } from "./buffers";
import { levelAt } from "./levels";

const SEED_SPACING = 6;
const LEAST_LENGTH = 10;
/** How many steps a trace remembers: enough to hold its course, and few enough to follow a curled page. */
const MEMORY = 48;
/**
 * The steps of all traces together, for each pixel. Lines do not share pixels, but in noise each seed finds its own
 * way along the same ones, and a long image would cost the square of its length.
 */
const STEPS_A_PIXEL = 0.5;
const LEAST_STEPS = 100_000;

/** Where a trace has got to, and what it expects next. */
class Track {
  along: i32 = 0;
  centre: f64 = 0;
  slope: f64 = 0;
  thickness: f64 = 0;
  steps: i32 = 0;
  /** Of the last way that it went. */
  readonly cuts: i32[] = [];

  startAt(along: i32, first: i32, end: i32): void {
    this.along = along;
    this.centre = 0.5 * (first + end - 1);
    this.slope = 0;
    this.thickness = end - first;
    this.steps = 3;
  }
}

/** Follows every thin, straight stretch of ink within 45° of one axis, through crossings and short breaks. */
export function findSegments(plane: Plane, threshold: i32, standing: bool): Finding[] {
  const axes = new Axes(plane, standing);
  const breadth = axes.breadth;
  const traced = newPlane(breadth, axes.length / SEED_SPACING + 1);
  const track = new Track();
  const cuts = track.cuts;
  const peaks = newIntegers(256);
  const segments: Finding[] = [];
  let stepsLeft = LEAST_STEPS + <i32>(STEPS_A_PIXEL * plane.length);
  for (
    let along = 0, seeds = 0;
    along < axes.length && stepsLeft > 0;
    along += SEED_SPACING, seeds += breadth
  ) {
    for (let across = 0; across < breadth; across++) {
      const first = across;
      while (across < breadth && plane.at(axes.index(along, across)) >= threshold) across++;
      if (across == first || 12 * (across - first) > axes.length || traced.at(seeds + first)) continue;
      track.startAt(along, first, across);
      // The way out learns the line's direction and finds its end; the way back then records all of it.
      follow(plane, axes, threshold, track, 1);
      if (track.along - along < SEED_SPACING - 1) continue;
      track.along++;
      follow(plane, axes, threshold, track, -1);
      stepsLeft -= cuts.length >> 2;
      for (let i = 0; i < cuts.length; i += 4) {
        if (cuts[i] % SEED_SPACING == 0) traced.set((cuts[i] / SEED_SPACING) * breadth + cuts[i + 1], 1);
      }
      const segment = fit(cuts, peaks);
      if (segment) segments.push(segment);
    }
  }
  return segments;
}

function follow(plane: Plane, axes: Axes, threshold: i32, track: Track, direction: i32): void {
  const edge = axes.breadth - 1;
  track.cuts.length = 0;
  let gap = 0;
  for (let along = track.along + direction; along >= 0 && along < axes.length; along += direction) {
    const ahead: f64 = along - track.along;
    const expected = track.centre + track.slope * ahead;
    const trust: f64 = min(track.steps, 400);
    if (!(expected >= 0 && expected <= edge) || abs(ahead) > 4 * track.thickness + 3 + trust) break;
    let first = <i32>expected;
    if (plane.at(axes.index(along, first)) < threshold) first = <i32>ceil(expected);
    if (plane.at(axes.index(along, first)) < threshold) {
      if (++gap > 2 + trust / 8) break;
      continue;
    }
    gap = 0;
    const widest = 1.4 * track.thickness + 1.2;
    let last = first;
    while (first > 0 && last - first < widest && plane.at(axes.index(along, first - 1)) >= threshold) first--;
    while (last < edge && last - first < widest && plane.at(axes.index(along, last + 1)) >= threshold) last++;
    const error = 0.5 * (first + last) - expected;
    if (last - first + 1 > widest || abs(error) > 1 + 0.15 * track.thickness) continue;
    let peak = 0;
    for (let across = first; across <= last; across++) peak = max(peak, plane.at(axes.index(along, across)));
    track.cuts.push(along);
    track.cuts.push(first);
    track.cuts.push(last);
    track.cuts.push(peak);
    // These gains give the least-squares line through the last n points (the growing-memory alpha-beta filter).
    const n: f64 = min(++track.steps, MEMORY);
    track.centre = expected + (error * (4 * n - 2)) / (n * (n + 1));
    track.slope += (error * 6) / (n * (n + 1)) / ahead;
    track.thickness += (last - first + 1 - track.thickness) / n;
    track.along = along;
  }
}

/** The line through the cuts' centres, if they are long and straight enough to be ruled. `peaks` is room for a histogram. */
function fit(cuts: i32[], peaks: i32[]): Finding | null {
  const n: f64 = cuts.length >> 2;
  if (n < LEAST_LENGTH) return null;
  const start: f64 = cuts[cuts.length - 4];
  const end: f64 = cuts[0];
  if (n < 0.3 * (end - start)) return null;
  // prettier-ignore
  let su = 0.0, sv = 0.0, suu = 0.0, suv = 0.0, svv = 0.0, thickness = 0.0;
  for (let i = 0; i < cuts.length; i += 4) {
    const u: f64 = cuts[i];
    const v = 0.5 * (cuts[i + 1] + cuts[i + 2]);
    su += u;
    sv += v;
    suu += u * u;
    suv += u * v;
    svv += v * v;
    thickness += (cuts[i + 2] - cuts[i + 1] + 1) / n;
  }
  const slope = (n * suv - su * sv) / (n * suu - su * su);
  const offset = (sv - slope * su) / n;
  const wobble = sqrt(max(0, svv - offset * sv - slope * suv) / n);
  if (abs(slope) > 1 || end - start < 4 * thickness || wobble > 0.45 + 0.006 * (end - start)) return null;
  peaks.fill(0);
  for (let i = 3; i < cuts.length; i += 4) peaks[cuts[i]]++;
  const median = levelAt(peaks, (n + 0.5) / (2 * n));
  return new Finding([start, end, offset, slope, thickness, median], cuts.slice());
}
