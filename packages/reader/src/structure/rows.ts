import type { Segment } from "../detect/segments.js";
import { placeOn, pointOn, type Strip } from "../image/strip.js";
import { groupsOf, likeness, mean, sum } from "../statistics.js";
import { Neighbourhood } from "./neighbourhood.js";

/** Segments nearer than this many heights are cropped together, with whatever lies between them, such as a point. */
const WIDEST_GAP = 1.5;

/** Joins the segments that follow closely on one another into runs, which the recogniser reads whole. */
export function runsOf(segments: readonly Segment[]): Segment[] {
  const all = new Neighbourhood<Segment>();
  segments.forEach((segment) => all.add(segment));
  const follows = (a: Segment, b: Segment): boolean => {
    const [longer, shorter] = a.width > b.width ? [a, b] : [b, a];
    const { along, below } = placeOn(longer, shorter);
    const height = Math.max(a.height, b.height);
    const gap = Math.abs(along) - (a.width + b.width) / 2;
    return gap < WIDEST_GAP * height && Math.abs(below) < 0.4 * height && likeness(a.height, b.height) > 0.5;
  };
  const neighbours = (segment: Segment): Segment[] =>
    all.near(segment, 2 * WIDEST_GAP * segment.height).filter((other) => follows(segment, other));
  return groupsOf(segments, neighbours).map(joined);
}

/** One segment that holds them all. Doubtful parts count towards its length, but hardly towards anything else. */
export function joined(parts: readonly Segment[]): Segment {
  if (parts.length === 1) return parts[0];
  const weight = ({ width, height, score }: Segment): number => (width + 0.3 * height) * score ** 3;
  const average = (value: (part: Segment) => number): number => mean(parts, value, weight);
  const [x, y, height] = [
    average((part) => part.x),
    average((part) => part.y),
    average((part) => part.height),
  ];
  const own = ({ width }: Segment): number => width ** 2 / 12 + height ** 2;
  const rise = average((part) => (part.x - x) * (part.y - y) + own(part) * Math.tan(part.angle));
  const axis: Strip = {
    x,
    y,
    width: 0,
    height,
    angle: Math.atan(rise / average((part) => (part.x - x) ** 2 + own(part))),
  };
  const ends = parts.flatMap((part) =>
    [-1, 1].map((side) => placeOn(axis, part).along + (side * part.width) / 2),
  );
  const [start, end] = [ends.reduce((a, b) => Math.min(a, b)), ends.reduce((a, b) => Math.max(a, b))];
  return {
    ...axis,
    ...pointOn(axis, (start + end) / 2),
    width: end - start,
    height: height + 2 * average((part) => Math.abs(placeOn(axis, part).below)),
    score: average((part) => part.score),
    word: average((part) => part.word),
    light: average((part) => part.light),
    focus: average((part) => part.focus),
  };
}

/** Sorts runs into rows along the page's skew: from top to bottom, and each from left to right. */
export function rowsOf<Item extends { run: Segment }>(items: readonly Item[]): Item[][] {
  // Short runs say little of the skew, and are outweighed by a level page.
  const weight = ({ run }: Item): number => (run.width / run.height) ** 2;
  const angle = sum(items, (item) => weight(item) * item.run.angle) / (sum(items, weight) + 2);
  const place = ({ run }: Item): { along: number; below: number } =>
    placeOn({ ...run, x: 0, y: 0, angle }, run);
  const rows: Item[][] = [];
  // From left to right, each run joins the row that last passed nearest to it, so rows may curve.
  for (const item of items.toSorted((a, b) => place(a).along - place(b).along)) {
    const offset = (row: Item[]): number => {
      const last = row[row.length - 1];
      const isBeside = place(item).along - place(last).along > 0.4 * (item.run.width + last.run.width);
      const apart =
        Math.abs(place(item).below - place(last).below) / Math.max(item.run.height, last.run.height);
      return isBeside ? apart : Infinity;
    };
    const nearest = rows.reduce<Item[] | undefined>(
      (best, row) => (offset(row) < (best ? offset(best) : 0.6) ? row : best),
      undefined,
    );
    if (nearest) nearest.push(item);
    else rows.push([item]);
  }
  const level = (row: Item[]): number => mean(row, (item) => place(item).below);
  return rows.sort((a, b) => level(a) - level(b));
}
