/** One line of writing in grey levels from 0 to 255, by rows: dark ink on light paper. */
export interface LineImage {
  data: Uint8Array | Uint8ClampedArray | Float32Array;
  width: number;
  height: number;
}

/** Resamples with a triangle filter, widened when shrinking so that thin strokes are never skipped. */
export function resize(image: LineImage, width: number, height: number): LineImage {
  const rows = new Float32Array(height * image.width);
  const { data: source, width: stride } = image;
  forEachTap(image.height, height, (y, from, weight) => {
    for (let x = 0; x < stride; x++) rows[y * stride + x] += weight * source[from * stride + x];
  });
  const data = new Float32Array(height * width);
  forEachTap(stride, width, (x, from, weight) => {
    for (let y = 0; y < height; y++) data[y * width + x] += weight * rows[y * stride + from];
  });
  return { data, width, height };
}

function forEachTap(
  size: number,
  target: number,
  add: (to: number, from: number, weight: number) => void,
): void {
  const step = size / target;
  const radius = Math.max(1, 0.8 * step);
  for (let to = 0; to < target; to++) {
    const centre = (to + 0.5) * step - 0.5;
    const first = Math.max(0, Math.floor(centre - radius) + 1);
    const last = Math.min(size - 1, Math.ceil(centre + radius) - 1);
    let total = 0;
    for (let from = first; from <= last; from++) total += radius - Math.abs(from - centre);
    for (let from = first; from <= last; from++) add(to, from, (radius - Math.abs(from - centre)) / total);
  }
}
