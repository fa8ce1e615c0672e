import type { Ink } from "./ink.js";
import type { Mark } from "./marks.js";
import type { Segment } from "./segments.js";

/** Erases rules, but not where a stroke crosses or darkens them. */
export function eraseRules(ink: Ink, rules: readonly Segment[]): Ink {
  if (rules.length === 0) return ink;
  const { width } = ink.plane;
  const data = ink.plane.data.slice();
  for (const { cuts, strength, standing } of rules) {
    const [alongStep, acrossStep] = standing ? [width, 1] : [1, width];
    for (let i = 0; i < cuts.length; i += 4) {
      if (cuts[i + 3] > 1.4 * strength + 10) continue;
      for (let across = cuts[i + 1] - 1; across <= cuts[i + 2] + 1; across++) {
        data[cuts[i] * alongStep + across * acrossStep] = ink.blank;
      }
    }
  }
  return { ...ink, plane: { ...ink.plane, data } };
}

/** Drops what erasing leaves of the rules themselves: corners, crossings and stubs. */
export function withoutScraps(marks: Mark[], rules: readonly Segment[], ink: Ink): Mark[] {
  if (rules.length === 0) return marks;
  const { width } = ink.plane;
  const courses = paintCourses(rules, ink);
  return marks.filter(({ runs, area, strength }) => {
    let explained = 0;
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1]; x < runs[i + 2]; x++)
        if (1.8 * courses[runs[i] * width + x] > strength) explained++;
    }
    return explained < 0.85 * area;
  });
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
