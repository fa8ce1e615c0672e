/** One byte a pixel, row after row. */
export interface Plane {
  data: Uint8Array;
  width: number;
  height: number;
}

export function createPlane(width: number, height: number): Plane {
  return { data: new Uint8Array(width * height), width, height };
}

export function invert({ data, width, height }: Plane): Plane {
  const inverse = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) inverse[i] = 255 - data[i];
  return { data: inverse, width, height };
}

/** The least level at or below which `share` of a histogram lies. */
export function levelAt(histogram: Uint32Array, share: number): number {
  let left = 0;
  for (let level = 0; level < histogram.length; level++) left += histogram[level];
  left *= share;
  let level = 0;
  while (level < histogram.length - 1 && (left -= histogram[level]) > 0) level++;
  return level;
}
