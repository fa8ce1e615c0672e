import { newIntegers, newPlane, Plane } from "./buffers";

/** Dividing by the paper alone would turn the noise of a dark desk into ink. */
const DARKNESS_FLOOR = 48;

function gainOn(paper: i32): i32 {
  return (255 * 256) / (paper + DARKNESS_FLOOR);
}

/** The level of ink that a grey has on a paper. */
export function contrast(grey: i32, paper: i32): i32 {
  return ((paper - grey) * gainOn(paper)) >> 8;
}

/** Each pixel's `contrast`, and 0 where it is lighter than its paper. */
export function divide(grey: Plane, paper: Plane): Plane {
  const gains = newIntegers(256);
  for (let level = 0; level < 256; level++) gains[level] = gainOn(level);
  const ink = newPlane(grey.width, grey.height);
  for (let i = 0, end = ink.length; i < end; i++) {
    const level = paper.at(i);
    ink.set(i, (max(0, level - grey.at(i)) * gains[level]) >> 8);
  }
  return ink;
}
