// Cutting a row of writing out of a page.
import { newIntegers, newPlane, Plane, tally } from "./buffers";

/** A box of the plane, in axes turned by the angle of this cosine and sine. Outside the plane it is `blank`. */
// prettier-ignore
export function sample(plane: Plane, blank: u8, cos: f64, sin: f64, left: i32, top: i32, width: i32, height: i32): Plane {
  const strip = newPlane(width, height);
  memory.fill(strip.data, blank, strip.length);
  for (let v = top + 0.5, i = 0; v < top + height; v++) {
    for (let u = left + 0.5; u < left + width; u++, i++) {
      const x = u * cos - v * sin - 0.5;
      const y = u * sin + v * cos - 0.5;
      if (x < 0 || y < 0 || x > plane.width - 1 || y > plane.height - 1) continue;
      const across = x - floor(x), down = y - floor(y);
      const at = <i32>y * plane.width + <i32>x;
      const below = down > 0 ? at + plane.width : at;
      const upper = plane.at(at) + across * (plane.at(at + 1) - plane.at(at));
      const lower = plane.at(below) + across * (plane.at(below + 1) - plane.at(below));
      strip.set(i, <i32>(upper + down * (lower - upper) + 0.5));
    }
  }
  return strip;
}

/** How many pixels of each column reach `faintest`. */
export function inkedColumns(strip: Plane, faintest: i32): i32[] {
  const counts = newIntegers(strip.width);
  for (let row = 0; row < strip.length; row += strip.width) {
    for (let x = 0; x < strip.width; x++) tally(counts, x, i32(strip.at(row + x) >= faintest));
  }
  return counts;
}

export function pickColumns(strip: Plane, columns: i32[]): Plane {
  const picked = newPlane(columns.length, strip.height);
  for (let row = 0, out = 0; row < strip.length; row += strip.width) {
    for (let x = 0; x < columns.length; x++) picked.set(out++, strip.at(row + columns[x]));
  }
  return picked;
}
