import type { Mark } from "./marks.js";
import { likeness } from "./statistics.js";

const LEAST_DOTS = 8;

/** The dots and dashes of printed lines to write on. Between digits they would be read as decimal points. */
export function findLeaders(marks: readonly Mark[]): Set<Mark> {
  const dots = marks
    .filter((mark) => !mark.shaped && mark.height <= 2.5 * mark.thickness + 1)
    .sort((a, b) => a.x - b.x);
  const trails: Mark[][] = [];
  let open: Mark[][] = [];
  for (const dot of dots) {
    open = open.filter((trail) => dot.x - trail[trail.length - 1].x < reachOf(trail));
    const trail = open.find((other) => continues(other[other.length - 1], dot));
    if (trail) trail.push(dot);
    else open.push((trails[trails.length] = [dot]));
  }
  return new Set(trails.filter(isRegular).flat());
}

/** Written points are too few, and have digits between them. */
function isRegular(trail: readonly Mark[]): boolean {
  const close = trail.filter((dot, i) => i > 0 && dot.x - trail[i - 1].x < 2 * dot.width + 3 * dot.height);
  return close.length >= LEAST_DOTS;
}

/** Digits hide the dots under them, so a trail may skip a good many. */
function reachOf(trail: readonly Mark[]): number {
  return 25 * (trail[0].height + 1) + 4 * trail[0].width;
}

function continues(last: Mark, dot: Mark): boolean {
  const rise = Math.abs(dot.y + dot.height / 2 - (last.y + last.height / 2));
  return rise <= 1.6 + 0.02 * (dot.x - last.x) && likeness(last.area + 4, dot.area + 4) > 0.55;
}
