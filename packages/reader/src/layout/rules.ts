import { marksWithout } from "./erase.js";
import { completes, findFrames, meet } from "./frames.js";
import type { Ink } from "./ink.js";
import type { Mark } from "./marks.js";
import { findSegments, type Segment } from "./segments.js";
import { quantile } from "./statistics.js";

const lengthOf = ({ start, end }: Segment): number => end - start + 1;
const isSlender = (segment: Segment, ratio: number): boolean =>
  lengthOf(segment) >= ratio * segment.thickness;

/** The ruled lines, grids and boxes in the ink, and the marks that are left without them. */
export function separateWriting(ink: Ink): { rules: Segment[]; marks: Mark[] } {
  const rules = withoutPenStrokes([...findRules(ink)]);
  return { rules, marks: marksWithout(ink, rules) };
}

/**
 * Straightness alone does not make a rule, since 1, 4 and 7 are straight: it must be part of a rectangle, cross
 * the whole image, or be much longer than the writing is tall.
 */
function findRules(ink: Ink): Set<Segment> {
  const { width, height } = ink.plane;
  const lying = findSegments(ink.plane, ink.faintest, false);
  const standing = findSegments(ink.plane, ink.faintest, true);
  const long = lying.filter((rail) => isSlender(rail, 12));

  const rules = findFrames(lying, standing);
  for (const rail of long) if (lengthOf(rail) > 0.9 * width && width > height / 2) rules.add(rail);
  const slenderness = rules.size > 0 ? 10 : 30;
  for (const post of standing) {
    const crossesImage = lengthOf(post) > 0.9 * height && isSlender(post, slenderness) && width > height / 2;
    const isMargin = lengthOf(post) > height / 2 && long.filter((rail) => meet(rail, post)).length >= 4;
    if (crossesImage || isMargin) rules.add(post);
  }

  for (const segment of dwarfingWriting(ink, long, standing, rules)) rules.add(segment);
  const rails = lying.filter((rail) => rules.has(rail));
  for (const post of standing) if (!rules.has(post) && completes(rails, post)) rules.add(post);
  return rules;
}

function dwarfingWriting(ink: Ink, long: Segment[], standing: Segment[], rules: Set<Segment>): Segment[] {
  const stems = standing.filter((post) => !rules.has(post));
  const stem = quantile(stems, 0.6, lengthOf);
  const rails = long.filter((rail) => !rules.has(rail) && isSlender(rail, 22) && lengthOf(rail) > 2 * stem);
  const posts = stems.filter((post) => isSlender(post, 25));
  if (rails.length + posts.length === 0) return [];
  // The writing is measured without the suspects, which would join it all up. Digits keep their height if robbed
  // of a level stroke.
  const marks = marksWithout(ink, [...rules, ...rails]).filter((mark) => mark.height >= 5);
  const weightOf = (mark: Mark): number => mark.strength * Math.sqrt(mark.area) * (mark.shaped ? 1 : 0.1);
  const writing = quantile(marks, 0.5, (mark) => mark.height, weightOf);
  return [
    ...rails.filter((rail) => lengthOf(rail) > 2.5 * writing),
    ...posts.filter((post) => marks.length >= 3 && lengthOf(post) > 3 * writing),
  ];
}

/** On squared paper a 7 or a 4 can close a rectangle with the grid, but is shorter than its lines, and darker. */
function withoutPenStrokes(rules: Segment[]): Segment[] {
  const length = quantile(rules, 0.5, lengthOf, lengthOf);
  const strength = quantile(rules, 0.5, (rule) => rule.strength, lengthOf);
  const isPenned = (rule: Segment): boolean =>
    lengthOf(rule) < 0.5 * length && rule.strength > 1.25 * strength;
  // Dark boxes on faint ruling are short and dark too, but then there is no grid.
  const faintPosts = rules.filter((rule) => rule.standing && !isPenned(rule));
  return faintPosts.length < 3 ? rules : rules.filter((rule) => !isPenned(rule));
}
