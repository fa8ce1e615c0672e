/** One line of writing in grey levels from 0 to 255, by rows: dark ink on light paper. */
export interface LineImage {
  data: Uint8Array | Uint8ClampedArray | Float32Array;
  width: number;
  height: number;
}

/** Resamples with a triangle filter, widened when shrinking so that thin strokes are never skipped. */
export function resize(image: LineImage, width: number, height: number): LineImage & { data: Float32Array } {
  const turned = resampleAndTurn(new Float32Array(image.data), image.width, image.height, width);
  return { data: resampleAndTurn(turned, image.height, width, height), width, height };
}

/** Resamples each row from `size` values to `target`, and writes it as a column: twice over resizes both ways. */
function resampleAndTurn(source: Float32Array, size: number, rows: number, target: number): Float32Array {
  const result = new Float32Array(target * rows);
  const step = size / target;
  const radius = Math.max(1, 0.8 * step);
  const weights = new Float64Array(2 * Math.ceil(radius) + 1);
  for (let to = 0; to < target; to++) {
    const centre = (to + 0.5) * step - 0.5;
    const first = Math.max(0, Math.floor(centre - radius) + 1);
    const taps = Math.min(size, Math.ceil(centre + radius)) - first;
    let total = 0;
    for (let tap = 0; tap < taps; tap++) total += weights[tap] = radius - Math.abs(first + tap - centre);
    for (let row = 0, from = first; row < rows; row++, from += size) {
      let sum = 0;
      for (let tap = 0; tap < taps; tap++) sum += weights[tap] * source[from + tap];
      result[to * rows + row] = sum / total;
    }
  }
  return result;
}
