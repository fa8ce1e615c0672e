// The simd engine convolves by products M = V·U, one for each Winograd point. V has a row for each tile of the images,
// and U holds the filters. An axis with Winograd points has tiles of four outputs. An axis without has one point and
// tiles of one output, and its taps lie side by side in V's rows; with neither, V is the plain matrix of windows.
import { SCRATCH_BYTES } from "@tenfold/tensor-core/kernels";
import { places, slidShape, type Filters, type ImageShape } from "./images.js";

const TILE = 4;

/** Blocks of about this many tiles repay a pass over the filters, if they fit in the scratch space. */
const BLOCK_TILES = 48;

export interface Method {
  /** The Winograd points along each axis, or 1. */
  readonly pointsY: number;
  readonly pointsX: number;
  /** The taps of the window that the points replace. */
  readonly taps: number;
  /** The columns of V. */
  readonly depth: number;
}

export function chooseMethod({ window, inputs, outputs, height }: Omit<Filters, "prepared">): Method {
  const { kernel, stride } = window;
  const suits = (axis: 0 | 1): boolean => stride[axis] === 1 && (kernel[axis] === 3 || kernel[axis] === 5);
  const across = suits(1) && inputs % 4 === 0 && outputs % 4 === 0;
  const down = across && suits(0) && places(height, window, 0) > 2;
  const taps = (down ? kernel[0] : 1) * (across ? kernel[1] : 1);
  return {
    pointsY: down ? kernel[0] + TILE - 1 : 1,
    pointsX: across ? kernel[1] + TILE - 1 : 1,
    taps,
    depth: (kernel[0] * kernel[1] * inputs) / taps,
  };
}

export interface Plan {
  /** The fields of `Plan` in assembly/images/plan.ts. */
  readonly words: number[];
  /** The rows of tiles in each image, and the tiles in each row. */
  readonly bands: number;
  readonly across: number;
  readonly blockBands: number;
  /** The work space of one block: V, then M, then the lines that lie between the two axes' transforms. */
  readonly spaceBytes: number;
}

/** An odd number of cache lines, so that rows this far apart do not evict one another. */
const staggered = (bytes: number): number => (Math.ceil(bytes / 64) | 1) * 64;

const spaced = (row: number): number => (row % 256 === 0 ? row + 16 : row);

/** `bytes` is the size of one value. `rounded` is for filters in 16-bit integers. */
export function planConvolution(
  X: ImageShape,
  filters: Omit<Filters, "prepared">,
  bytes: number,
  rounded = false,
): Plan {
  const { window, inputs, outputs } = filters;
  const { kernel, stride, padding } = window;
  const { pointsY, pointsX, depth } = chooseMethod(filters);
  const points = pointsY * pointsX;
  const Y = slidShape(X, window);
  const bands = pointsY > 1 ? Math.ceil(Y.height / TILE) : Y.height;
  const across = pointsX > 1 ? Math.ceil(Y.width / TILE) : Y.width;

  // Without points, windows are copied by whole vectors, and M is Y itself.
  const vRow = spaced(points > 1 ? depth * bytes : 16 * Math.ceil((depth * bytes) / 16) + 16);
  const mRow = points > 1 ? spaced(outputs * bytes) : outputs * bytes;
  const lineStep = pointsY > 1 ? staggered(Math.max(X.width * inputs, Y.width * outputs) * bytes) : 0;
  const room = SCRATCH_BYTES - pointsY * lineStep - 256 * points;
  const fitting = Math.floor(room / (points * across * (vRow + mRow)));
  const blockBands = Math.max(1, Math.min(fitting, Math.ceil(BLOCK_TILES / across)));
  const vPoint = staggered(blockBands * across * vRow);
  const mPoint = staggered(blockBands * across * mRow);
  const linesOffset = points * (vPoint + mPoint);
  const spaceBytes = linesOffset + pointsY * lineStep;
  // prettier-ignore
  const words = [
    X.height, X.width, inputs, Y.height, Y.width, outputs,
    kernel[0], kernel[1], stride[0], stride[1], padding[0], padding[1],
    pointsY, pointsX, depth, bands, across, blockBands,
    vRow, vPoint, mRow, mPoint, points * vPoint, linesOffset, lineStep, spaceBytes, Number(rounded),
  ];
  return { words, bands, across, blockBands, spaceBytes };
}
