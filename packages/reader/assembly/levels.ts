import { newIntegers, Plane, tally } from "./buffers";

/** How many pixels have each level, in the columns from `left` up to `right`. */
export function histogram(plane: Plane, left: i32, right: i32): i32[] {
  const counts = newIntegers(256);
  for (let row = 0, end = plane.length; row < end; row += plane.width) {
    for (let i = row + left; i < row + right; i++) tally(counts, plane.at(i));
  }
  return counts;
}

/** The least level at or below which `share` of a histogram lies. */
export function levelAt(counts: i32[], share: f64): i32 {
  let total = 0;
  for (let level = 0; level < 256; level++) total += counts[level];
  let level = 0;
  for (let seen = counts[0]; seen < share * total; seen += counts[++level]);
  return level;
}
