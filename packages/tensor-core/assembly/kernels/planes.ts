// The reader's passes over whole images, in bytes stored by rows.
import { scratch } from "../scratch";

/** Pixels of a row that are summed at a time. */
const STRIP = 2048;

/** Adds up `rows` rows of bytes, at most 257, into 16-bit sums at the start of the scratch space. */
function sumBytes(a: usize, rows: i32, stride: usize, bytes: usize): void {
  for (let j: usize = 0; j < bytes; j += 16) {
    // prettier-ignore
    let low = i16x8.splat(0), high = low;
    for (let i = 0, p = a + j; i < rows; i++, p += stride) {
      low = i16x8.add(low, v128.load8x8_u(p));
      high = i16x8.add(high, v128.load8x8_u(p + 8));
    }
    v128.store(scratch + 2 * j, low);
    v128.store(scratch + 2 * j, high, 16);
  }
}

/** 256 times the luminance of a pixel whose red is at `red`, and whose green and blue are each `step` bytes further. */
// @inline
function luminance<Level>(red: usize, step: usize): i32 {
  return (
    77 * <i32>load<Level>(red) + 150 * <i32>load<Level>(red + step) + 29 * <i32>load<Level>(red + 2 * step)
  );
}

/** Writes the mean of each `factor` of the `count` pixels that `sumBytes` has left, each a sum of `rows`. */
function meanLuminance(
  red: usize,
  count: i32,
  rows: i32,
  channels: i32,
  step: i32,
  factor: i32,
  grey: usize,
): void {
  for (; count > 0; count -= factor, grey++) {
    const columns = min(factor, count);
    let light: u32 = 0;
    for (const end = red + 2 * columns * channels; red != end; red += 2 * channels)
      light += luminance<u16>(red, 2 * step);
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
 * Shrinks `rows` rows of `count` pixels to grey, by squares of `factor`, at most 256. A pixel's red is its channel
 * `first`, and its green and blue each `step` further. With `cover`, its last channel is an opacity.
 */
// prettier-ignore
export function greyRows(
  pixels: usize, rows: i32, count: i32, channels: i32, first: i32, step: i32, factor: i32, grey: usize, cover: usize,
): void {
  if (factor == 1 && !cover) return plainLuminance(pixels + first, rows * count, channels, step, grey);
  const width = (count + factor - 1) / factor;
  const stride = <usize>(count * channels);
  const squares = cover ? 1 : STRIP / factor;
  for (let top = 0, row = 0; top < rows; top += factor, row += width) {
    const height = min(factor, rows - top);
    for (let x = 0; x < width; x += squares) {
      const start = pixels + top * stride + x * factor * channels;
      const columns = min(squares * factor, count - x * factor);
      if (cover) meanCovered(start, height, stride, columns, channels, first, step, grey + row + x, cover + row + x);
      else {
        sumBytes(start, height, stride, columns * channels);
        meanLuminance(scratch + 2 * first, columns, height, channels, step, factor, grey + row + x);
      }
    }
  }
}

/** Each byte becomes the largest of the `span` that start at it and lie `step` apart, by doubling. */
function slideMax(a: usize, end: usize, span: i32, step: usize): void {
  for (let have = 1; have < span; have += min(have, span - have)) {
    const ahead = min(have, span - have) * step;
    for (let p = a; p + ahead < end; p += 16) v128.store(p, i8x16.max_u(v128.load(p), v128.load(p + ahead)));
  }
}

/**
 * Replaces each pixel by the brightest within `across` and `down` of it, with the bits of `flip` flipped. `work` has
 * room for height + 2·down + 1 rows of width + across, and a vector more.
 */
export function dilateBytes(
  a: usize,
  width: i32,
  height: i32,
  across: i32,
  down: i32,
  flip: i32,
  work: usize,
): void {
  // One border of black lies between the rows, and serves both.
  const stride = <usize>(width + across);
  const end = work + (height + 2 * down + 1) * stride;
  memory.fill(work, 0, end - work + 16);
  for (let y = 0; y < height; y++) moveRow(work + (y + down) * stride + across, a + y * width, width, 0);
  slideMax(work, end, 2 * across + 1, 1);
  slideMax(work, end, 2 * down + 1, stride);
  for (let y = 0; y < height; y++) moveRow(a + y * width, work + y * stride, width, flip);
}

function moveRow(to: usize, from: usize, width: i32, flip: i32): void {
  const mask = i8x16.splat(<i8>flip);
  let x = 0;
  for (; x + 16 <= width; x += 16) v128.store(to + x, v128.xor(v128.load(from + x), mask));
  for (; x < width; x++) store<u8>(to + x, load<u8>(from + x) ^ flip);
}
