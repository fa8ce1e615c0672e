import { createPlane, type Plane } from "./plane.js";

/** The brightest pixel within `radius` of each pixel, in a square. */
export function dilate(plane: Plane, radius: number): Plane {
  return sweep(sweep(plane, radius, 0), radius, 0);
}

/** Fills in whatever is dark and narrower than the rectangle, and keeps the edges of anything wider. */
export function close(plane: Plane, across: number, down = across): Plane {
  return sweep(sweep(sweep(sweep(plane, across, 0), down, 255), across, 0), down, 255);
}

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
  const toEnd = new Uint8Array(width + span);
  for (let y = 0; y < height; y++) {
    row.set(data.subarray(y * width, (y + 1) * width), radius);
    // `most += step & ~(step >> 31)` is a maximum without a branch, which noise would make unpredictable.
    for (let start = 0; start < width; start += span) {
      for (let x = start + span - 1, most = 0; x >= start; x--) {
        const step = row[x] - most;
        toEnd[x] = most += step & ~(step >> 31);
      }
      const end = Math.min(start + span, width);
      for (let x = start, at = start * height + y, most = 0; x < end; x++, at += height) {
        const excess = toEnd[x] - most;
        out[at] = (most + (excess & ~(excess >> 31))) ^ flip;
        const step = row[x + span] - most;
        most += step & ~(step >> 31);
      }
    }
  }
  return result;
}
