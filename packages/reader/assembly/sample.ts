import { Line, newLine, Plane } from "./buffers";

/**
 * The plane's levels at a grid of points, interpolated. The grid's corner is at (left, top), and a step along its rows
 * is (dx, dy). A step down is as long, at right angles. Beyond the plane's edge, the edge is repeated.
 */
// prettier-ignore
export function sample(plane: Plane, left: f64, top: f64, dx: f64, dy: f64, width: i32, height: i32, invert: bool): Line {
  const line = newLine(width, height);
  const stride = plane.width;
  const right = <f64>(stride - 1), bottom = <f64>(plane.height - 1);
  const sign: f32 = invert ? -1 : 1, offset: f32 = invert ? 255 : 0;
  for (let row = 0, out = line.data; row < height; row++) {
    let u = left + 0.5 * dx - (row + 0.5) * dy - 0.5;
    let v = top + 0.5 * dy + (row + 0.5) * dx - 0.5;
    for (let column = 0; column < width; column++, u += dx, v += dy, out += 4) {
      const x = u < 0 ? 0 : u > right ? right : u;
      const y = v < 0 ? 0 : v > bottom ? bottom : v;
      const across = <f32>(x - floor(x)), down = <f32>(y - floor(y));
      const at = <i32>y * stride + <i32>x;
      const below = y < bottom ? at + stride : at;
      const upper = <f32>plane.at(at) + across * <f32>(plane.at(at + 1) - plane.at(at));
      const lower = <f32>plane.at(below) + across * <f32>(plane.at(below + 1) - plane.at(below));
      store<f32>(out, offset + sign * (upper + down * (lower - upper)));
    }
  }
  return line;
}
