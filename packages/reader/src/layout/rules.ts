import { eraseRules, withoutScraps } from "./erase.js";
import { findFrames, formCorner, meet } from "./frames.js";
import type { Ink } from "./ink.js";
import { findMarks, type Mark } from "./marks.js";
import { findSegments, type Segment } from "./segments.js";
import { quantile } from "./statistics.js";

const lengthOf = ({ start, end }: Segment): number => end - start + 1;
const isSlender = (segment: Segment, ratio: number): boolean =>
  lengthOf(segment) >= ratio * segment.thickness;

/** The ink without its ruled lines, grids and boxes, and the marks that are left. */
export function separateWriting(ink: Ink): { writing: Ink; marks: Mark[] } {
  const rules = [...findRules(ink)];
  const writing = eraseRules(ink, rules);
  return { writing, marks: withoutScraps(findMarks(writing), rules, ink) };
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
  const tall = standing.filter((post) => isSlender(post, 25));

  const rules = findFrames(lying, standing);
  for (const rail of long) if (lengthOf(rail) > 0.9 * width && width > height / 2) rules.add(rail);
  const slenderness = rules.size > 0 ? 10 : 30;
  for (const post of standing) {
    const crossesImage = lengthOf(post) > 0.9 * height && isSlender(post, slenderness) && width > height / 2;
    const isMargin = lengthOf(post) > height / 2 && long.filter((rail) => meet(rail, post)).length >= 4;
    if (crossesImage || isMargin) rules.add(post);
  }

  if ([...long, ...tall].some((segment) => !rules.has(segment))) {
    // Digits keep their height when they lose their level strokes.
    const marks = findMarks(eraseRules(ink, [...rules, ...long])).filter((mark) => mark.height >= 5);
    const weightOf = (mark: Mark): number => mark.strength * Math.sqrt(Math.min(mark.area, mark.width ** 2));
    const writing = quantile(marks, 0.5, (mark) => mark.height, weightOf);
    for (const rail of long) if (lengthOf(rail) > 2.5 * writing) rules.add(rail);
    for (const post of tall) if (marks.length >= 3 && lengthOf(post) > 3 * writing) rules.add(post);
  }

  const rails = lying.filter((rail) => rules.has(rail));
  for (const post of standing) if (rails.some((rail) => formCorner(rail, post))) rules.add(post);
  return rules;
}
