import type { FloatArray } from "@tenfold/tensor-core";
import { pixelMachine } from "../image/machine.js";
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

/** Takes shading and contrast out of a line that is already `HEIGHT` pixels high. */
export function normalise({ data, width }: LineImage): Ink {
  const machine = pixelMachine();
  const { kernels } = machine;
  return withValues(data, width, (address) => {
    const paper = address + 4 * data.length;
    interpolate(paperLevels(address, width), machine.floats(paper, width));
    kernels.darkness(address, HEIGHT, width, paper);
    const contrast = kernels.levelOf(address, HEIGHT, width, width, 255, INK_QUANTILE) / 255;
    kernels.stretch(address, data.length, 1 / Math.max(LEAST_CONTRAST, contrast), -0.5, 1.4, PAPER);
    return { data: new Float32Array(machine.floats(address, data.length)), width };
  });
}

/** Copies a line into a wider image, `stride` columns across, from column `left` on. */
export function paste({ data, width }: Ink, into: Float32Array, stride: number, left: number): void {
  for (let y = 0; y < HEIGHT; y++) into.set(data.subarray(y * width, (y + 1) * width), y * stride + left);
}

/** The brightness of the paper in a whole image. */
export function paperLevel({ data, width, height }: LineImage): number {
  return withValues(data, 0, (address) => levelIn(address, height, width, width));
}

/** Lends a copy of the values in the kernels' memory, with room for `spare` more. */
function withValues<Result>(
  data: LineImage["data"],
  spare: number,
  use: (address: number) => Result,
): Result {
  const machine = pixelMachine();
  return machine.heap.borrow(4 * (data.length + spare), (address) => {
    machine.floats(address, data.length).set(data);
    return use(address);
  });
}

const levelIn = (address: number, rows: number, width: number, columns: number): number =>
  pixelMachine().kernels.levelOf(address, rows, width, columns, 1, PAPER_QUANTILE) + 0.5;

/** The brightness of the paper in each block of columns. */
function paperLevels(address: number, width: number): number[] {
  const blocks = Math.max(1, Math.floor(width / BLOCK_WIDTH));
  const edge = (block: number): number => Math.floor((block * width) / blocks);
  return Array.from({ length: blocks }, (_, block) =>
    levelIn(address + 4 * edge(block), HEIGHT, width, edge(block + 1) - edge(block)),
  );
}

/** Gives each column a level, from those at the middles of the blocks. */
function interpolate(levels: readonly number[], paper: FloatArray): void {
  for (let x = 0; x < paper.length; x++) {
    const at = Math.max(0, Math.min(levels.length - 1, ((x + 0.5) * levels.length) / paper.length - 0.5));
    const before = Math.floor(at);
    paper[x] = levels[before] + (at - before) * (levels[Math.ceil(at)] - levels[before]);
  }
}
