// Taking ruled lines out of the ink. segments.ts describes a rule's numbers.
import { Axes, Plane } from "./buffers";

/** In place. A rule stays where a stroke crosses or darkens it, so that digits are not cut in two. */
export function eraseRule(plane: Plane, blank: i32, standing: bool, strength: i32, cuts: i32[]): void {
  const axes = new Axes(plane, standing);
  for (let i = 0; i < cuts.length; i += 4) {
    if (cuts[i + 3] > 1.25 * strength + 8) continue;
    const last = min(axes.breadth - 1, cuts[i + 2] + 1);
    for (let across = max(0, cuts[i + 1] - 1); across <= last; across++) {
      plane.set(axes.index(cuts[i], across), blank);
    }
  }
}

/** Raises `courses` to `level`, all along a rule and a little past its ends. */
// prettier-ignore
export function paintCourse(courses: Plane, level: i32, standing: bool, slope: f64, thickness: f64, cuts: i32[]): void {
  const axes = new Axes(courses, standing);
  const beyond = <i32>ceil(2 * thickness + 4);
  const reach = thickness / 2 + 1.5;
  const start = max(0, cuts[cuts.length - 4] - beyond);
  for (let along = min(axes.length - 1, cuts[0] + beyond), i = 0; along >= start; along--) {
    if (i + 4 < cuts.length && cuts[i + 4] >= along) i += 4;
    const centre = 0.5 * (cuts[i + 1] + cuts[i + 2]) + slope * (along - cuts[i]);
    const last = min(axes.breadth - 1, <i32>floor(centre + reach));
    for (let across = max(0, <i32>ceil(centre - reach)); across <= last; across++) {
      const at = axes.index(along, across);
      courses.set(at, max(courses.at(at), level));
    }
  }
}

/** Whether a mark is only what erasing left of the rules themselves: a corner, a crossing or a stub. */
export function isScrap(runs: i32[], area: i32, strength: f64, courses: Plane): bool {
  let explained = 0;
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] * courses.width;
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) if (1.6 * courses.at(row + x) > strength) explained++;
  }
  return explained >= 0.85 * area;
}
