// Printed dots, which the network would read as decimal points.
import type { Mark } from "./marks.js";
import { likeness, quantile, sum } from "./statistics.js";

/** A line has at least this many dots that follow one another at its pitch. Written points have digits between them. */
const LEAST_STEPS = 3;

const centreOf = ({ x, width }: Mark): number => x + width / 2;
const levelOf = ({ y, height }: Mark): number => y + height / 2;

export interface PrintedDots {
  /** The dots and dashes of lines to write on. */
  leaders: Mark[];
  /** The colons of labels. */
  colons: Mark[];
}

export function findPrintedDots(marks: readonly Mark[]): PrintedDots {
  const dots = marks
    .filter((mark) => !mark.shaped && mark.height <= 3 * mark.thickness + 1)
    .sort((a, b) => a.x - b.x);
  const leaders = trailsOf(dots).flatMap(printedPart);
  // A point written above a dotted line makes no colon with it.
  const isApart = (dot: Mark): boolean => !leaders.some((other) => isBeside(other, dot));
  return { leaders, colons: colonsAmong(dots.filter(isApart), marks) };
}

const isBeside = (a: Mark, b: Mark): boolean =>
  Math.abs(a.x - b.x) < 10 * (a.width + a.height) && Math.abs(levelOf(a) - levelOf(b)) <= a.height;

function trailsOf(dots: readonly Mark[]): Mark[][] {
  const trails: Mark[][] = [];
  let open: Mark[][] = [];
  for (const dot of dots) {
    open = open.filter((trail) => dot.x - trail[trail.length - 1].x < reachOf(trail));
    const trail = open.find((other) => continues(other[other.length - 1], dot));
    if (trail) trail.push(dot);
    else open.push((trails[trails.length] = [dot]));
  }
  return trails;
}

/** Digits hide the dots under them, so a trail may skip a good many. */
function reachOf(trail: readonly Mark[]): number {
  return 40 * (trail[0].height + 1) + 4 * trail[0].width;
}

function continues(last: Mark, dot: Mark): boolean {
  const rise = Math.abs(levelOf(dot) - levelOf(last));
  return rise <= 1.6 + 0.02 * (dot.x - last.x) && likeness(last.area + 4, dot.area + 4) > 0.55;
}

/** The dots that keep to a trail's pitch, size and line, if it has a pitch. Any other is a point written on it. */
function printedPart(trail: readonly Mark[]): Mark[] {
  const gaps = trail.slice(1).map((dot, i) => centreOf(dot) - centreOf(trail[i]));
  const near = gaps.filter((gap, i) => gap < 2 * trail[i].width + 4 * trail[i].height);
  const usual = quantile(near, 0.5, (gap) => gap);
  const steps = near.filter((gap) => Math.abs(gap - usual) <= 1 + 0.1 * usual);
  if (steps.length < LEAST_STEPS) return [];
  const pitch = sum(steps, (gap) => gap) / steps.length;
  const isInStep = (gap?: number): boolean =>
    gap !== undefined &&
    Math.abs(gap - Math.max(1, Math.round(gap / pitch)) * pitch) <= 1 + 0.1 * pitch + 0.02 * gap;
  const [first, last] = [trail[0], trail[trail.length - 1]];
  const slant = Math.abs(levelOf(last) - levelOf(first)) / (last.x - first.x);
  const isInLine = (dot: Mark, i: number): boolean => {
    const others = trail.slice(Math.max(0, i - 3), i + 4).filter((other) => other !== dot);
    const offset = (of: typeof levelOf): number => Math.abs(of(dot) - quantile(others, 0.5, of));
    return offset(levelOf) <= 1 + slant * offset(centreOf);
  };
  const area = quantile(trail, 0.5, (dot) => dot.area);
  return trail.filter(
    (dot, i) =>
      dot.area <= 1.3 * area + 3 && isInLine(dot, i) && (isInStep(gaps[i - 1]) || isInStep(gaps[i])),
  );
}

/** Pairs of like, round dots, one above the other and clear of all else. The crumbs of a broken stroke are not. */
function colonsAmong(dots: readonly Mark[], marks: readonly Mark[]): Mark[] {
  const round = dots.filter(({ width, height }) => likeness(width + 1, height + 1) > 0.7);
  return round.flatMap((dot, i) => {
    const colon: Mark[] = [];
    for (let j = i + 1; j < round.length && round[j].x <= dot.x + dot.width; j++) {
      const other = round[j];
      const rise = Math.abs(levelOf(other) - levelOf(dot));
      const isUpright = Math.abs(centreOf(other) - centreOf(dot)) <= 1 + 0.25 * rise;
      const isPair =
        rise > 1.3 * dot.height && rise < 6 * dot.height && likeness(dot.area + 3, other.area + 3) > 0.55;
      if (isUpright && isPair && !marks.some((mark) => crowds(mark, dot, other))) colon.push(dot, other);
    }
    return colon;
  });
}

function crowds(mark: Mark, a: Mark, b: Mark): boolean {
  if (mark === a || mark === b || mark.x >= a.x + a.width || mark.x + mark.width <= a.x) return false;
  const [top, bottom] = [Math.min(a.y, b.y), Math.max(a.y + a.height, b.y + b.height)];
  const reach = mark.shaped ? 0 : bottom - top;
  return mark.y < bottom + reach && mark.y + mark.height > top - reach && mark.height < 4 * (bottom - top);
}
