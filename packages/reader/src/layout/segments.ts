import type { Plane } from "../image/plane.js";
import { putPlane, takeFindings, withPasses } from "../passes.js";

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

/** Segments are compared in pairs, and noise has thousands. */
const MOST_SEGMENTS = 1500;

/** The thin, straight stretches of ink within 45° of one axis, longest first. */
export function findSegments(plane: Plane, threshold: number, standing: boolean): Segment[] {
  return withPasses((passes) => takeFindings(passes.findSegments(putPlane(plane), threshold, standing)))
    .map(({ measures: [start, end, offset, slope, thickness, strength], places: cuts }) => {
      return { standing, start, end, offset, slope, thickness, strength, cuts };
    })
    .sort((a, b) => b.cuts.length - a.cuts.length)
    .slice(0, MOST_SEGMENTS);
}
