import type { Plane } from "../image/plane.js";

/**
 * A straight stretch of ink. Positions are (along, across): (x, y) for one that lies, (y, x) for one that stands.
 * Its centre is at across = offset + slope·along, for along from `start` to `end`.
 */
export interface Segment {
  standing: boolean;
  start: number;
  end: number;
  offset: number;
  slope: number;
  thickness: number;
  strength: number;
  /** Where nothing crosses it: along, first across, last across and peak level, for each such step from the end. */
  cuts: number[];
}

/** A plane seen by (along, across), so that one tracer serves both directions. */
interface Axes {
  data: Uint8Array;
  threshold: number;
  length: number;
  breadth: number;
  alongStep: number;
  acrossStep: number;
}

/** Where a trace has got to, and what it expects next. */
interface Track {
  along: number;
  centre: number;
  slope: number;
  thickness: number;
  steps: number;
}

const SEED_SPACING = 6;
const LEAST_LENGTH = 10;
/** How many steps a trace remembers: enough to hold its course, and few enough to follow a curled page. */
const MEMORY = 48;
/** Segments are compared in pairs, and noise has thousands. */
const MOST_SEGMENTS = 1500;

/** Follows every thin, straight stretch of ink within 45° of one axis, through crossings and short breaks. */
export function findSegments(
  { data, width, height }: Plane,
  threshold: number,
  standing: boolean,
): Segment[] {
  const axes: Axes = standing
    ? { data, threshold, length: height, breadth: width, alongStep: width, acrossStep: 1 }
    : { data, threshold, length: width, breadth: height, alongStep: 1, acrossStep: width };
  const { length, breadth, alongStep, acrossStep } = axes;
  const traced = new Uint8Array(Math.ceil(length / SEED_SPACING) * breadth);
  const segments: Segment[] = [];
  for (let along = 0, seeds = 0; along < length; along += SEED_SPACING, seeds += breadth) {
    for (let across = 0; across < breadth; across++) {
      const first = across;
      while (across < breadth && data[along * alongStep + across * acrossStep] >= threshold) across++;
      const thickness = across - first;
      if (thickness === 0 || thickness > length / 12 || traced[seeds + first]) continue;
      const track = { along, centre: (first + across - 1) / 2, slope: 0, thickness, steps: 3 };
      // The way out learns the line's direction and finds its end; the way back then records all of it.
      follow(axes, track, 1);
      if (track.along - along < SEED_SPACING - 1) continue;
      track.along++;
      const cuts = follow(axes, track, -1);
      for (let i = 0; i < cuts.length; i += 4) {
        if (cuts[i] % SEED_SPACING === 0) traced[(cuts[i] / SEED_SPACING) * breadth + cuts[i + 1]] = 1;
      }
      const segment = fit(cuts, standing);
      if (segment) segments.push(segment);
    }
  }
  return segments.sort((a, b) => b.cuts.length - a.cuts.length).slice(0, MOST_SEGMENTS);
}

function follow(axes: Axes, track: Track, direction: number): number[] {
  const { data, threshold, length, breadth, alongStep, acrossStep } = axes;
  const cuts: number[] = [];
  let gap = 0;
  for (let along = track.along + direction; along >= 0 && along < length; along += direction) {
    const ahead = along - track.along;
    const expected = track.centre + track.slope * ahead;
    const trust = Math.min(track.steps, 400);
    if (expected < 0 || expected > breadth - 1 || Math.abs(ahead) > 4 * track.thickness + 3 + trust) break;
    const base = along * alongStep;
    let first = Math.floor(expected);
    if (data[base + first * acrossStep] < threshold) first = Math.ceil(expected);
    let peak = data[base + first * acrossStep];
    if (peak < threshold) {
      if (++gap > 2 + trust / 8) break;
      continue;
    }
    gap = 0;
    const widest = 1.4 * track.thickness + 1.2;
    let last = first;
    for (; first > 0 && last - first < widest && data[base + (first - 1) * acrossStep] >= threshold; first--);
    for (
      ;
      last < breadth - 1 && last - first < widest && data[base + (last + 1) * acrossStep] >= threshold;
      last++
    );
    const error = (first + last) / 2 - expected;
    if (last - first + 1 > widest || Math.abs(error) > 1 + 0.15 * track.thickness) continue;
    for (let at = first; at <= last; at++) peak = Math.max(peak, data[base + at * acrossStep]);
    cuts.push(along, first, last, peak);
    // These gains give the least-squares line through the last n points (the growing-memory alpha-beta filter).
    const n = Math.min(++track.steps, MEMORY);
    track.centre = expected + (error * (4 * n - 2)) / (n * (n + 1));
    track.slope += (error * 6) / (n * (n + 1)) / ahead;
    track.thickness += (last - first + 1 - track.thickness) / n;
    track.along = along;
  }
  return cuts;
}

/** The line through the cuts' centres, if they are long and straight enough to be ruled. */
function fit(cuts: number[], standing: boolean): Segment | undefined {
  const n = cuts.length / 4;
  const [start, end] = [cuts[cuts.length - 4], cuts[0]];
  if (n < LEAST_LENGTH || n < 0.3 * (end - start)) return undefined;
  let [su, sv, suu, suv, svv, thickness] = [0, 0, 0, 0, 0, 0];
  const peaks = new Uint8Array(n);
  for (let i = 0; i < cuts.length; i += 4) {
    const u = cuts[i];
    const v = (cuts[i + 1] + cuts[i + 2]) / 2;
    su += u;
    sv += v;
    suu += u * u;
    suv += u * v;
    svv += v * v;
    thickness += (cuts[i + 2] - cuts[i + 1] + 1) / n;
    peaks[i / 4] = cuts[i + 3];
  }
  const slope = (n * suv - su * sv) / (n * suu - su * su);
  const offset = (sv - slope * su) / n;
  const wobble = Math.sqrt(Math.max(0, svv - offset * sv - slope * suv) / n);
  if (Math.abs(slope) > 1 || end - start < 4 * thickness || wobble > 0.45 + 0.006 * (end - start))
    return undefined;
  return { standing, start, end, offset, slope, thickness, strength: peaks.sort()[n >> 1], cuts };
}
