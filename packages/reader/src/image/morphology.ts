import { createPlane, type Plane } from "./plane.js";

/** The brightest pixel within `radius` of each pixel, in a square. */
export function dilate(plane: Plane, radius: number): Plane {
  return sweep(sweep(plane, radius, 0), radius, 0);
}

/** Fills in whatever is dark and narrower than the square, and keeps the edges of anything wider. */
export function close(plane: Plane, radius: number): Plane {
  return sweep(sweep(sweep(sweep(plane, radius, 0), radius, 255), radius, 0), radius, 255);
}

// Without a branch, which noise would make unpredictable.
const larger = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

/**
 * The running maximum along rows, at a cost that does not grow with the radius (van Herk, 1992). It is written
 * transposed, so that a second sweep does the columns, and with the bits of `flip` flipped: 255 inverts it.
 */
function sweep({ data, width, height }: Plane, reach: number, flip: number): Plane {
  const result = createPlane(height, width);
  const out = result.data;
  const radius = Math.min(reach, width);
  const span = 2 * radius + 1;
  const row = new Uint8Array(width + 2 * span);
  const toEnd = new Uint8Array(span);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) row[radius + x] = data[y * width + x];
    for (let start = 0; start < width; start += span) {
      for (let i = span - 1, most = 0; i >= 0; i--) toEnd[i] = most = larger(most, row[start + i]);
      const count = Math.min(span, width - start);
      for (let i = 0, most = 0; i < count; i++) {
        out[(start + i) * height + y] = larger(most, toEnd[i]) ^ flip;
        most = larger(most, row[start + span + i]);
      }
    }
  }
  return result;
}
