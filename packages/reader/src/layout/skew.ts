import type { Mark } from "./marks.js";
import { likeness, maxBy, sum } from "./statistics.js";

const STEEPEST = 0.6;
const STEP = 0.02;
const MOST_MARKS = 150;

/** The angle at which the lines of writing run, in radians, clockwise from level. */
export function findSkew(marks: readonly Mark[]): number {
  const weightOf = (mark: Mark): number => mark.strength * mark.height;
  const chief = marks
    .filter((mark) => mark.shaped)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_MARKS);
  const votes: { angle: number; spread: number; weight: number }[] = [];
  for (const a of chief) {
    for (const b of chief) {
      const dx = b.x + b.width / 2 - (a.x + a.width / 2);
      const dy = b.y + b.height / 2 - (a.y + a.height / 2);
      const size = (a.height + b.height) / 2;
      if (dx < 0.3 * size || dx > 8 * size || Math.abs(dy) > dx || likeness(a.height, b.height) < 0.6)
        continue;
      // Far pairs give the angle closely, but only near ones are likely to share a line.
      const weight = Math.min(weightOf(a), weightOf(b)) / (1 + dx / size);
      votes.push({ angle: Math.atan2(dy, dx), spread: (0.35 * size) / dx, weight });
    }
  }
  if (votes.length < 2) return 0;
  const angles = Array.from({ length: 2 * Math.round(STEEPEST / STEP) + 1 }, (_, i) => i * STEP - STEEPEST);
  const support = (angle: number): number =>
    sum(votes, (vote) => vote.weight * Math.max(0, 1 - ((angle - vote.angle) / vote.spread) ** 2));
  const best = maxBy(angles, (angle) => support(angle) * Math.cos(angle)) ?? 0;
  // Most writing is level, and a few uneven digits should not tip it.
  return support(best) > 1.15 * support(0) ? best : 0;
}
