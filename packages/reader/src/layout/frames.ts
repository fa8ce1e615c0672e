import type { Segment } from "./segments.js";
import { likeness } from "./statistics.js";

/** The segments that are sides of rectangles: boxes, combs, tables and grids. */
export function findFrames(lying: readonly Segment[], standing: readonly Segment[]): Set<Segment> {
  const posts = new Map<number, { post: Segment; x: number }[]>();
  const sides = new Set<Segment>();
  for (const post of standing) {
    const rails: { index: number; x: number; y: number }[] = [];
    for (let index = 0; index < lying.length; index++) {
      const corner = meet(lying[index], post);
      if (corner) rails.push({ index, ...corner });
    }
    rails.sort((a, b) => a.y - b.y);
    rails.forEach((top, i) => {
      // The next rail but one counts too, in case a stroke of writing touches the post between them.
      for (const bottom of rails.slice(i + 1, i + 3)) {
        if (bottom.y - top.y < 5 * post.thickness) continue;
        const key = top.index * lying.length + bottom.index;
        const others = posts.get(key) ?? [];
        const opposite = others.findLast(
          (other) => Math.abs(other.x - top.x) >= 4 * post.thickness && parallel(other.post, post),
        );
        if (opposite && parallel(lying[top.index], lying[bottom.index])) {
          sides.add(post).add(opposite.post).add(lying[top.index]).add(lying[bottom.index]);
        }
        others.push({ post, x: top.x });
        posts.set(key, others);
      }
    });
  }
  return sides;
}

/** Where two segments of like ink touch or cross, roughly at a right angle. */
export function meet(rail: Segment, post: Segment): { x: number; y: number } | undefined {
  const x = (post.offset + post.slope * rail.offset) / (1 - post.slope * rail.slope);
  const y = rail.offset + rail.slope * x;
  if (!reaches(rail, x, post.thickness) || !reaches(post, y, rail.thickness)) return undefined;
  const square = Math.abs(rail.slope + post.slope) < 0.25;
  return square && likeness(rail.strength, post.strength) > 0.5 ? { x, y } : undefined;
}

/** Whether a post belongs with known rules: as the side of an open box, or as a divider just like them. */
export function completes(rails: readonly Segment[], post: Segment): boolean {
  const met = rails.filter((rail) => meet(rail, post));
  const matching = met.filter(
    (rail) => Math.abs(rail.slope + post.slope) < 0.05 && likeness(rail.strength, post.strength) > 0.75,
  );
  return matching.length >= 2 || met.some((rail) => formCorner(rail, post));
}

function formCorner(rail: Segment, post: Segment): boolean {
  const corner = meet(rail, post);
  if (!corner || likeness(rail.thickness + 1, post.thickness + 1) < 0.6) return false;
  const endsAt = ({ start, end }: Segment, along: number): boolean =>
    Math.min(Math.abs(along - start), Math.abs(along - end)) <= rail.thickness + post.thickness + 3;
  return endsAt(rail, corner.x) && endsAt(post, corner.y);
}

function reaches({ start, end }: Segment, along: number, obstacle: number): boolean {
  const slack = obstacle + 2 + 0.04 * (end - start);
  return along >= start - slack && along <= end + slack;
}

function parallel(a: Segment, b: Segment): boolean {
  const shorter = Math.min(a.end - a.start, b.end - b.start);
  return (
    Math.abs(a.slope - b.slope) < 0.04 + 1.5 / shorter && likeness(a.thickness + 1, b.thickness + 1) > 0.6
  );
}
