/** A rectangle in pixels, from the image's top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The smallest box that holds all the boxes. */
export function enclose(boxes: readonly Box[]): Box {
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    x = Math.min(x, box.x);
    y = Math.min(y, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return { x, y, width: right - x, height: bottom - y };
}

/** The box with a margin all round, in whole pixels, and cut to `bounds`. */
export function pad(box: Box, margin: number, bounds: Box): Box {
  const x = Math.max(bounds.x, Math.floor(box.x - margin));
  const y = Math.max(bounds.y, Math.floor(box.y - margin));
  const right = Math.min(bounds.x + bounds.width, Math.ceil(box.x + box.width + margin));
  const bottom = Math.min(bounds.y + bounds.height, Math.ceil(box.y + box.height + margin));
  return { x, y, width: right - x, height: bottom - y };
}

export function holdsCentreOf(outer: Box, { x, y, width, height }: Box): boolean {
  const across = x + width / 2 - outer.x;
  const down = y + height / 2 - outer.y;
  return across >= 0 && across < outer.width && down >= 0 && down < outer.height;
}
