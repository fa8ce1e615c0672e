import type { Ink } from "./ink.js";
import { findMarks, type Mark } from "./marks.js";
import type { Segment } from "./segments.js";

/** The marks that remain when the rules are erased. */
export function marksWithout(ink: Ink, rules: readonly Segment[]): Mark[] {
  if (rules.length === 0) return findMarks(ink);
  const courses = paintCourses(rules, ink);
  return findMarks(erase(ink, rules)).filter((mark) => !isScrap(mark, courses, ink.plane.width));
}

/** A rule stays where a stroke crosses or darkens it, so that digits are not cut in two. */
export function erase(ink: Ink, rules: readonly Segment[]): Ink {
  const { width, height } = ink.plane;
  const data = ink.plane.data.slice();
  for (const { cuts, strength, standing } of rules) {
    const [alongStep, acrossStep] = standing ? [width, 1] : [1, width];
    for (let i = 0; i < cuts.length; i += 4) {
      if (cuts[i + 3] > 1.25 * strength + 8) continue;
      for (let across = cuts[i + 1] - 1; across <= cuts[i + 2] + 1; across++) {
        data[cuts[i] * alongStep + across * acrossStep] = ink.blank;
      }
    }
  }
  return { ...ink, plane: { data, width, height } };
}

/** The ink without the marks, or the blur around them. */
export function wipe(ink: Ink, marks: readonly Mark[]): Ink {
  if (marks.length === 0) return ink;
  const { width, height } = ink.plane;
  const data = ink.plane.data.slice();
  for (const { runs } of marks) {
    for (let i = 0; i < runs.length; i += 3) {
      for (let y = Math.max(0, runs[i] - 1); y <= runs[i] + 1; y++) {
        data.fill(ink.blank, y * width + Math.max(0, runs[i + 1] - 1), y * width + runs[i + 2] + 1);
      }
    }
  }
  return { ...ink, plane: { data, width, height } };
}

/** Whether a mark is only what erasing left of the rules themselves: a corner, a crossing or a stub. */
function isScrap({ runs, area, strength }: Mark, courses: Uint8Array, width: number): boolean {
  let explained = 0;
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] * width;
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) if (1.6 * courses[row + x] > strength) explained++;
  }
  return explained >= 0.85 * area;
}

/** Each rule's strength, all along its course and a little past its ends. */
function paintCourses(rules: readonly Segment[], { plane: { width, height }, blank }: Ink): Uint8Array {
  const courses = new Uint8Array(width * height);
  for (const { cuts, start, end, slope, thickness, strength, standing } of rules) {
    const [length, breadth, alongStep, acrossStep] = standing
      ? [height, width, width, 1]
      : [width, height, 1, width];
    const beyond = Math.ceil(2 * thickness + 4);
    const reach = thickness / 2 + 1.5;
    for (
      let along = Math.min(length - 1, end + beyond), i = 0;
      along >= Math.max(0, start - beyond);
      along--
    ) {
      if (i + 4 < cuts.length && cuts[i + 4] >= along) i += 4;
      const centre = (cuts[i + 1] + cuts[i + 2]) / 2 + slope * (along - cuts[i]);
      const last = Math.min(breadth - 1, centre + reach);
      for (let across = Math.max(0, Math.ceil(centre - reach)); across <= last; across++) {
        const at = along * alongStep + across * acrossStep;
        courses[at] = Math.max(courses[at], strength - blank);
      }
    }
  }
  return courses;
}
