import { newPlane, Plane } from "./buffers";

/** The brightest pixel within `across` and `down` of each pixel. */
export function dilate(plane: Plane, across: i32, down: i32): Plane {
  const width = plane.width;
  const height = plane.height;
  across = min(across, width);
  down = min(down, height);
  // One border of black lies between the rows, and serves both.
  const work = newPlane(width + across, height + 2 * down + 1);
  for (let y = 0; y < height; y++) {
    memory.copy(work.data + (y + down) * work.width + across, plane.data + y * width, width);
  }
  slideMax(work, 2 * across + 1, 1);
  slideMax(work, 2 * down + 1, work.width);
  for (let y = 1; y < height; y++) memory.copy(work.data + y * width, work.data + y * work.width, width);
  return new Plane(width, height, work.data);
}

/** Fills in whatever is dark and narrower than the rectangle, and keeps the edges of anything wider. */
export function close(plane: Plane, across: i32, down: i32): Plane {
  return invert(dilate(invert(dilate(plane, across, down)), across, down));
}

/** In place. */
export function invert(plane: Plane): Plane {
  for (let p = plane.data, end = p + plane.length; p < end; p += 16) v128.store(p, v128.not(v128.load(p)));
  return plane;
}

/** Each byte becomes the largest of the `span` that start at it and lie `step` apart, by doubling. */
function slideMax(plane: Plane, span: i32, step: i32): void {
  const end = plane.data + plane.length;
  for (let have = 1; have < span; have += min(have, span - have)) {
    const ahead = min(have, span - have) * step;
    for (let p = plane.data; p + ahead < end; p += 16) {
      v128.store(p, i8x16.max_u(v128.load(p), v128.load(p + ahead)));
    }
  }
}
