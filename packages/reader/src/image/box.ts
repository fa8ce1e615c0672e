/** A rectangle in pixels, from the image's top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The box with a margin all round, in whole pixels, and cut to `bounds`. */
export function pad(box: Box, margin: number, bounds: Box): Box {
  const x = Math.max(bounds.x, Math.floor(box.x - margin));
  const y = Math.max(bounds.y, Math.floor(box.y - margin));
  const right = Math.min(bounds.x + bounds.width, Math.ceil(box.x + box.width + margin));
  const bottom = Math.min(bounds.y + bounds.height, Math.ceil(box.y + box.height + margin));
  return { x, y, width: right - x, height: bottom - y };
}

export const holds = (box: Box, { x, y }: { x: number; y: number }): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
