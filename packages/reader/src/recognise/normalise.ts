import type { LineImage } from "./resize.js";

/** The height of the network's input, and the columns of input to each frame of its output. */
export const HEIGHT = 32;
export const FRAME_WIDTH = 4;
/** Columns of padding on each side of a line. */
export const GUTTER = 4;

/** Paper is not zero, so that the network can tell it from the padding beyond the crop's edge. */
const PAPER = 0.25;
const BLOCK_WIDTH = 24;
/** Even a bold digit in a tight crop leaves a quarter of its block as paper. */
const PAPER_QUANTILE = 0.75;
const INK_QUANTILE = 0.985;
/** Fainter marks than this share of the paper's brightness are not stretched to full ink. */
const LEAST_CONTRAST = 0.06;

/** Ink as the network sees it, by rows of `width` values. */
export interface Ink {
  data: Float32Array;
  width: number;
}

const histogram = new Int32Array(256);

/** Takes shading and contrast out of a line that is already `HEIGHT` pixels high. */
export function normalise(line: LineImage): Ink {
  const { data: grey, width } = line;
  const paper = paperLevels(line);
  const data = new Float32Array(HEIGHT * width);
  histogram.fill(0);
  for (let row = 0; row < data.length; row += width) {
    for (let x = 0; x < width; x++) {
      const darkness = 1 - grey[row + x] / paper[x];
      data[row + x] = darkness;
      histogram[darkness > 0 ? (darkness * 255) | 0 : 0]++;
    }
  }
  const gain = 1 / Math.max(LEAST_CONTRAST, quantile(data.length, INK_QUANTILE) / 255);
  for (let i = 0; i < data.length; i++) {
    const ink = data[i] * gain;
    data[i] = PAPER + (ink < -0.5 ? -0.5 : ink > 1.4 ? 1.4 : ink);
  }
  return { data, width };
}

/** Copies a line into a wider image, `stride` columns across, from column `left` on. */
export function paste({ data, width }: Ink, into: Float32Array, stride: number, left: number): void {
  for (let y = 0; y < HEIGHT; y++) into.set(data.subarray(y * width, (y + 1) * width), y * stride + left);
}

/** The brightness of the paper at each column, interpolated between the middles of blocks. */
function paperLevels({ data, width }: LineImage): Float32Array {
  const blocks = Math.max(1, Math.floor(width / BLOCK_WIDTH));
  const levels = Array.from({ length: blocks }, (_, block) => {
    return paperLevel(
      data,
      width,
      Math.floor((block * width) / blocks),
      Math.floor(((block + 1) * width) / blocks),
    );
  });
  const paper = new Float32Array(width);
  for (let x = 0; x < width; x++) {
    const at = Math.max(0, Math.min(blocks - 1, ((x + 0.5) * blocks) / width - 0.5));
    const before = Math.floor(at);
    paper[x] = levels[before] + (at - before) * (levels[Math.ceil(at)] - levels[before]);
  }
  return paper;
}

/** The brightness of the paper between two columns of an image that is `width` across. */
export function paperLevel(data: LineImage["data"], width: number, left: number, right: number): number {
  histogram.fill(0);
  for (let row = 0; row < data.length; row += width) {
    for (let x = left; x < right; x++) histogram[data[row + x] | 0]++;
  }
  return quantile((data.length / width) * (right - left), PAPER_QUANTILE) + 0.5;
}

function quantile(count: number, share: number): number {
  let level = 0;
  for (let seen = histogram[0]; seen < share * count && level < 255; seen += histogram[level]) level++;
  return level;
}
