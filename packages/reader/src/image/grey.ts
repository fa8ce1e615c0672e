import type { Box } from "./box.js";
import type { Pixels } from "./pixels.js";
import { createPlane, type Plane } from "./plane.js";

/** Where a pixel's red is, and how far on its green and blue. A step of 0 reads one channel as grey. */
interface Colour {
  first: number;
  step: number;
}

/**
 * The luminance or one channel of a region, shrunk by averaging squares of `factor` pixels. Transparency shows white behind
 * dark content and black behind light, so that writing held only in the alpha channel appears in any colour.
 */
export function toGrey(image: Required<Pixels>, region: Box, factor: number, channel?: number): Plane {
  const colour =
    channel === undefined ? { first: 0, step: image.channels > 2 ? 1 : 0 } : { first: channel, step: 0 };
  const [width, height] = [Math.ceil(region.width / factor), Math.ceil(region.height / factor)];
  const grey = createPlane(width, height);
  const cover = image.channels % 2 === 0 ? createPlane(width, height) : undefined;
  const light = new Float64Array(width);
  const alpha = new Float64Array(width);
  for (let y = 0; y < height; y++) {
    const rows = Math.min(factor, region.height - y * factor);
    for (let row = 0; row < rows; row++) {
      const start = ((region.y + y * factor + row) * image.width + region.x) * image.channels;
      if (cover) addCoveredRow(image, colour, start, region.width, factor, light, alpha);
      else addRow(image, colour, start, region.width, factor, light);
    }
    store(light, rows, region.width, factor, grey.data, y * width);
    if (cover) store(alpha, rows, region.width, factor, cover.data, y * width);
  }
  if (cover) fillBehind(grey.data, cover.data);
  return grey;
}

function addRow(
  image: Required<Pixels>,
  { first, step }: Colour,
  start: number,
  count: number,
  factor: number,
  light: Float64Array,
): void {
  const { data, channels } = image;
  const stop = start + count * channels;
  for (let x = 0, i = start; i < stop; x++) {
    let sum = 0;
    for (const end = Math.min(stop, i + factor * channels); i < end; i += channels) {
      sum += 77 * data[i + first] + 150 * data[i + first + step] + 29 * data[i + first + 2 * step];
    }
    light[x] += sum / 256;
  }
}

function addCoveredRow(
  { data, channels }: Required<Pixels>,
  { first, step }: Colour,
  start: number,
  count: number,
  factor: number,
  light: Float64Array,
  alpha: Float64Array,
): void {
  const stop = start + count * channels;
  for (let x = 0, i = start; i < stop; x++) {
    let sum = 0;
    let covered = 0;
    for (const end = Math.min(stop, i + factor * channels); i < end; i += channels) {
      const opacity = data[i + channels - 1];
      sum +=
        opacity * (77 * data[i + first] + 150 * data[i + first + step] + 29 * data[i + first + 2 * step]);
      covered += opacity;
    }
    light[x] += sum / (255 * 256);
    alpha[x] += covered;
  }
}

/** Writes a row of means and clears the sums. The last square of a row may be narrower than the rest. */
function store(
  sums: Float64Array,
  rows: number,
  count: number,
  factor: number,
  to: Uint8Array,
  at: number,
): void {
  for (let x = 0; x < sums.length; x++) {
    to[at + x] = sums[x] / (rows * Math.min(factor, count - x * factor)) + 0.5;
    sums[x] = 0;
  }
}

function fillBehind(grey: Uint8Array, cover: Uint8Array): void {
  let light = 0;
  let covered = 0;
  for (let i = 0; i < grey.length; i++) {
    light += grey[i];
    covered += cover[i];
  }
  if (light > covered / 2) return;
  for (let i = 0; i < grey.length; i++) grey[i] += 255 - cover[i];
}
