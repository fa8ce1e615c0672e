import { Line, newLine } from "./buffers";

/** Resamples with a triangle filter, widened when shrinking so that thin strokes are never skipped. */
export function resize(line: Line, width: i32, height: i32): Line {
  return resampleAndTurn(resampleAndTurn(line, height), width);
}

/** Resamples the rows and writes them as columns, so twice over resizes both ways. */
function resampleAndTurn(line: Line, rows: i32): Line {
  const radius = max(1, (0.8 * line.height) / rows);
  // The spare rows take the last vector's spare lanes.
  const turned = newLine(rows, line.width + 3);
  const weights = new StaticArray<f32>(2 * <i32>ceil(radius) + 1);
  for (let to = 0; to < rows; to++) {
    const centre = (to + 0.5) * (<f64>line.height / rows) - 0.5;
    const first = max(0, <i32>floor(centre - radius) + 1);
    const taps = min(line.height, <i32>ceil(centre + radius)) - first;
    let total: f64 = 0;
    for (let i = 0; i < taps; i++) total += radius - abs(first + i - centre);
    for (let i = 0; i < taps; i++) weights[i] = <f32>((radius - abs(first + i - centre)) / total);
    for (let x = 0; x < line.width; x += 4) {
      let sum = f32x4.splat(0);
      for (let i = 0, p = line.address(first, x); i < taps; i++, p += 4 * line.width) {
        sum = f32x4.add(sum, f32x4.mul(f32x4.splat(weights[i]), v128.load(p)));
      }
      const out = turned.address(x, to);
      v128.store32_lane(out, sum, 0);
      v128.store32_lane(out + 4 * rows, sum, 1);
      v128.store32_lane(out + 8 * rows, sum, 2);
      v128.store32_lane(out + 12 * rows, sum, 3);
    }
  }
  return new Line(rows, line.width, turned.data);
}
