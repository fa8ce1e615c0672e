// From colour to grey. A pixel's red is its channel `first`, and its green and blue are each `step` channels further.
import { Plane } from "./buffers";

/** Pixels of a row that are summed at a time, and their sums. */
const STRIP = 2048;
const SUMS = memory.data(2 * 3 * STRIP + 32, 16);

/** Adds up `rows` rows of bytes, at most 257, into 16-bit sums. */
function sumBytes(a: usize, rows: i32, stride: usize, bytes: usize): void {
  for (let j: usize = 0; j < bytes; j += 16) {
    let low = i16x8.splat(0);
    let high = low;
    for (let i = 0, p = a + j; i < rows; i++, p += stride) {
      low = i16x8.add(low, v128.load8x8_u(p));
      high = i16x8.add(high, v128.load8x8_u(p + 8));
    }
    v128.store(SUMS + 2 * j, low);
    v128.store(SUMS + 2 * j, high, 16);
  }
}

/** 256 times the luminance of a pixel whose colours are `step` bytes apart. */
function luminance<Level>(red: usize, step: usize): i32 {
  return (
    77 * <i32>load<Level>(red) + 150 * <i32>load<Level>(red + step) + 29 * <i32>load<Level>(red + 2 * step)
  );
}

/** Writes the mean of each `factor` of the `count` pixels that `sumBytes` has left, each a sum of `rows`. */
// prettier-ignore
function meanLuminance(red: usize, count: i32, rows: i32, channels: i32, step: i32, factor: i32, grey: usize): void {
  for (; count > 0; count -= factor, grey++) {
    const columns = min(factor, count);
    let light: u32 = 0;
    for (const end = red + 2 * columns * channels; red != end; red += 2 * channels) light += luminance<u16>(red, 2 * step);
    store<u8>(grey, (light + 128 * rows * columns) / <u32>(256 * rows * columns));
  }
}

/** The luminance of each of `count` pixels, with nothing to average. */
function plainLuminance(red: usize, count: i32, channels: i32, step: i32, grey: usize): void {
  for (; count > 0; count--, red += channels, grey++) store<u8>(grey, (luminance<u8>(red, step) + 128) >> 8);
}

/** The means of one square's luminance, weighed by its last channel, and of that channel. */
// prettier-ignore
function meanCovered(
  pixels: usize, rows: i32, stride: usize, columns: i32, channels: i32, first: i32, step: i32, grey: usize, cover: usize,
): void {
  let light: i64 = 0, opaque: i64 = 0;
  for (let row = 0; row < rows; row++, pixels += stride) {
    for (let p = pixels, end = p + columns * channels; p != end; p += channels) {
      const opacity = <i32>load<u8>(p + channels - 1);
      light += opacity * luminance<u8>(p + first, step);
      opaque += opacity;
    }
  }
  const area = <f64>(rows * columns);
  store<u8>(grey, <i32>(<f64>light / (255 * 256 * area) + 0.5));
  store<u8>(cover, <i32>(<f64>opaque / area + 0.5));
}

/**
 * Shrinks the band's first `rows` rows by squares of `factor`, at most 256, into `grey` from its pixel `out` on. With
 * `cover`, the last channel is an opacity.
 */
// prettier-ignore
export function greyRows(
  band: Plane, rows: i32, channels: i32, first: i32, step: i32, factor: i32, grey: Plane, cover: Plane | null, out: i32,
): void {
  const stride = band.width, count = stride / channels;
  if (factor == 1 && !cover) return plainLuminance(band.data + first, rows * count, channels, step, grey.data + out);
  const squares = cover ? 1 : STRIP / factor;
  for (let top = 0; top < rows; top += factor, out += grey.width) {
    const height = min(factor, rows - top);
    for (let x = 0; x < grey.width; x += squares) {
      const start = band.data + top * stride + x * factor * channels;
      const columns = min(squares * factor, count - x * factor);
      if (cover) meanCovered(start, height, stride, columns, channels, first, step, grey.data + out + x, cover.data + out + x);
      else {
        sumBytes(start, height, stride, columns * channels);
        meanLuminance(SUMS + 2 * first, columns, height, channels, step, factor, grey.data + out + x);
      }
    }
  }
}

/** Puts white behind content that is mostly dark. Light content keeps the black that it has. */
export function fillBehind(grey: Plane, cover: Plane): void {
  let balance: i64 = 0;
  for (let i = 0; i < grey.length; i++) balance += 2 * grey.at(i) - cover.at(i);
  if (balance > 0) return;
  for (let i = 0; i < grey.length; i++) grey.set(i, grey.at(i) + 255 - cover.at(i));
}
