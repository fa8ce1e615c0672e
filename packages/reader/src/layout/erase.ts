import { type Passes, putIntegers, putPlane, takeFindings, takePlane, withPasses } from "../passes.js";
import type { Ink } from "./ink.js";
import { type Mark, toMark } from "./marks.js";
import type { Segment } from "./segments.js";

/** The marks that remain when the rules are erased, but for scraps of the rules themselves. */
export function marksWithout(ink: Ink, rules: readonly Segment[]): Mark[] {
  const { plane, blank, faintest, radius } = ink;
  return withPasses((passes) => {
    const courses = rules.length > 0 && passes.newPlane(plane.width, plane.height);
    for (const { strength, standing, slope, thickness, cuts } of rules) {
      passes.paintCourse(courses, strength - blank, standing, slope, thickness, putIntegers(cuts));
    }
    const erased = putErased(passes, ink, rules);
    return takeFindings(passes.findMarks(erased, blank, faintest, radius, courses)).map(toMark);
  });
}

/** The ink without the rules, except where strokes cross them. */
export function erase(ink: Ink, rules: readonly Segment[]): Ink {
  return { ...ink, plane: withPasses((passes) => takePlane(putErased(passes, ink, rules))) };
}

function putErased(passes: Passes, { plane, blank }: Ink, rules: readonly Segment[]): number {
  const erased = putPlane(plane);
  for (const { standing, strength, cuts } of rules) {
    passes.eraseRule(erased, blank, standing, strength, putIntegers(cuts));
  }
  return erased;
}

/** The ink without the marks, or the blur around them. */
export function wipe(ink: Ink, marks: readonly Mark[]): Ink {
  if (marks.length === 0) return ink;
  const { width, height } = ink.plane;
  const data = ink.plane.data.slice();
  for (const { runs } of marks) {
    for (let i = 0; i < runs.length; i += 3) {
      const [left, right] = [Math.max(0, runs[i + 1] - 1), Math.min(width, runs[i + 2] + 1)];
      for (let y = Math.max(0, runs[i] - 1); y <= runs[i] + 1; y++) {
        data.fill(ink.blank, y * width + left, y * width + right);
      }
    }
  }
  return { ...ink, plane: { data, width, height } };
}
