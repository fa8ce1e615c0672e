// Convolution as products M = V·U, one for each Winograd point (see src/conv/images/plan.ts), a block of bands at a time
// so that V and M stay in the cache. `spill` is 0, or a work space for each chunk when the scratch space is too small.
import { moveBand } from "../images/band";
import { packedBytes, timesPacked, transposedTimes } from "../images/panel-product";
import { Plan } from "../images/plan";
import { roundedBytes, roundRows, timesRounded } from "../images/rounded-product";
import { FROM_INPUT, FROM_OUTPUT, TO_INPUT, TO_OUTPUT } from "../images/sweep";
import { scratch } from "../../../tensor-core/assembly/scratch";
import { at } from "../../../tensor-core/assembly/vector";

function moveBlock<T>(way: i32, plan: Plan, images: usize, first: i32, bands: i32, space: usize): void {
  const input = way == FROM_INPUT || way == TO_INPUT;
  const matrix = input ? space : space + plan.mOffset;
  const step = plan.across * (input ? plan.vRow : plan.mRow);
  for (let i = 0; i < bands; i++)
    moveBand<T>(way, plan, images, first + i, matrix + i * step, space + plan.linesOffset);
}

/** M = V·U at points `from` to `to`, for the block in `space`. */
export function multiplyPoints<T>(
  from: i32,
  to: i32,
  planAddress: usize,
  tiles: i32,
  space: usize,
  u: usize,
): void {
  const plan = changetype<Plan>(planAddress);
  for (let point = from; point < to; point++) {
    const V = space + point * plan.vPoint;
    const M = space + plan.mOffset + point * plan.mPoint;
    if (plan.rounded) {
      const U = u + point * roundedBytes(plan.depth, plan.outputs);
      roundRows(tiles, plan.depth, V, plan.vRow);
      timesRounded(tiles, plan.outputs, plan.depth, V, plan.vRow, U, M, plan.mRow);
    } else {
      const U = u + point * packedBytes<T>(plan.depth, plan.outputs);
      timesPacked<T>(tiles, plan.outputs, plan.depth, V, plan.vRow, U, M, plan.mRow);
    }
  }
}

/** Fills V from X, for images that make a single block. */
export function blockFromInput<T>(planAddress: usize, bands: i32, space: usize, x: usize): void {
  moveBlock<T>(FROM_INPUT, changetype<Plan>(planAddress), x, 0, bands, space);
}

/** Fills Y from M, likewise. */
export function blockToOutput<T>(planAddress: usize, bands: i32, space: usize, y: usize): void {
  moveBlock<T>(TO_OUTPUT, changetype<Plan>(planAddress), y, 0, bands, space);
}

/** Bands `from` to `to` of Y. */
export function convolveBands<T>(
  from: i32,
  to: i32,
  grain: i32,
  planAddress: usize,
  spill: usize,
  x: usize,
  u: usize,
  y: usize,
): void {
  const plan = changetype<Plan>(planAddress);
  const space = spill ? spill + (from / grain) * plan.spaceBytes : scratch;
  const points = plan.pointsY * plan.pointsX;
  for (let first = from; first < to; first += plan.blockBands) {
    const bands = min(plan.blockBands, to - first);
    const tiles = bands * plan.across;
    moveBlock<T>(FROM_INPUT, plan, x, first, bands, space);
    if (points > 1) {
      multiplyPoints<T>(0, points, planAddress, tiles, space, u);
      moveBlock<T>(TO_OUTPUT, plan, y, first, bands, space);
    } else {
      const Y = y + first * plan.across * plan.mRow;
      timesPacked<T>(tiles, plan.outputs, plan.depth, space, plan.vRow, u, Y, plan.mRow);
    }
  }
}

/**
 * For bands `from` to `to`, which are whole images: this chunk's own dU = Vᵀ·dM, and dX from dV = dM·Uᵀ unless `dx`
 * is 0. `ut` holds Uᵀ.
 */
export function convolveBandsBack<T>(
  from: i32,
  to: i32,
  grain: i32,
  planAddress: usize,
  spill: usize,
  x: usize,
  ut: usize,
  dy: usize,
  dx: usize,
  du: usize,
): void {
  const plan = changetype<Plan>(planAddress);
  const space = spill ? spill + (from / grain) * plan.spaceBytes : scratch;
  const points = plan.pointsY * plan.pointsX;
  for (let first = from; first < to; first += plan.blockBands) {
    const bands = min(plan.blockBands, to - first);
    const tiles = bands * plan.across;
    const dm = points > 1 ? space + plan.mOffset : dy + first * plan.across * plan.mRow;
    moveBlock<T>(FROM_INPUT, plan, x, first, bands, space);
    if (points > 1) moveBlock<T>(FROM_OUTPUT, plan, dy, first, bands, space);
    for (let point = 0; point < points; point++) {
      const V = space + point * plan.vPoint;
      const dM = dm + point * plan.mPoint;
      const dU = at<T>(du, ((from / grain) * points + point) * plan.depth * plan.outputs);
      transposedTimes<T>(first > from, plan.depth, plan.outputs, tiles, V, plan.vRow, dM, plan.mRow, dU);
      const Ut = ut + point * packedBytes<T>(plan.outputs, plan.depth);
      if (dx) timesPacked<T>(tiles, plan.depth, plan.outputs, dM, plan.mRow, Ut, V, plan.vRow);
    }
    if (dx) moveBlock<T>(TO_INPUT, plan, dx, first, bands, space);
  }
}
