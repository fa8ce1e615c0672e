// Carries one band (a row of tiles) between an image and the matrices that are multiplied.
import { at, lanes, splat, storeLanes } from "../../../tensor-core/assembly/vector";
import { Plan } from "./plan";
import { FROM_INPUT, FROM_OUTPUT, sweep, TILE, TO_INPUT } from "./sweep";

/** `band` counts through all the images, and `v` is its first tile's row at the first point. */
export function moveBand<T>(way: i32, plan: Plan, images: usize, band: i32, v: usize, lines: usize): void {
  const input = way == FROM_INPUT || way == TO_INPUT;
  const height = input ? plan.height : plan.outHeight;
  const width = input ? plan.width : plan.outWidth;
  const pixel = at<T>(0, input ? plan.inputs : plan.outputs);
  const row = width * pixel;
  const image = images + (band / plan.bands) * height * row;
  const down = band % plan.bands;
  const first = plan.pointsY > 1 ? down * TILE : down;
  const top = input ? first * plan.strideY - plan.padY : first;
  const left = input ? -plan.padX : 0;
  const gap = input ? plan.vPoint : plan.mPoint;
  const tileStep = input ? plan.vRow : plan.mRow;

  if (plan.pointsY > 1) {
    const outward = way == FROM_INPUT || way == FROM_OUTPUT;
    if (outward) sweep<T>(way, plan.pointsY, image, row, height, top, 1, lines, plan.lineStep, 0, 0);
    for (let i = 0; i < plan.pointsY; i++, v += plan.pointsX * gap) {
      sweep<T>(
        way,
        plan.pointsX,
        lines + i * plan.lineStep,
        pixel,
        width,
        left,
        plan.across,
        v,
        gap,
        tileStep,
        0,
      );
    }
    const adds = down > 0 ? (1 << (plan.pointsY - TILE)) - 1 : 0;
    if (!outward) sweep<T>(way, plan.pointsY, image, row, height, top, 1, lines, plan.lineStep, 0, adds);
    return;
  }

  // The band before has written the first rows of this one's window, and no band writes those that a stride skips.
  const written = down > 0 ? plan.kernelHeight - plan.strideY : 0;
  const rows = input ? plan.kernelHeight : 1;
  for (let i = 0; i < rows; i++) {
    const line = image + (top + i) * row;
    const size = top + i >= 0 && top + i < height ? width : 0;
    if (plan.pointsX > 1) {
      sweep<T>(
        way,
        plan.pointsX,
        line,
        pixel,
        size,
        left,
        plan.across,
        v + i * pixel,
        gap,
        tileStep,
        -i32(i < written),
      );
    } else if (way == FROM_INPUT) copyWindows<T>(plan, line, size, v + i * plan.kernelWidth * pixel);
    else addWindows<T>(plan, line, size, v + i * plan.kernelWidth * pixel);
  }
}

/** Copies the line's part of each window to its tile. It writes up to a vector too much, which the next line mends. */
function copyWindows<T>(plan: Plan, line: usize, size: i32, v: usize): void {
  const length = plan.kernelWidth * plan.inputs;
  const end = size * plan.inputs;
  const step = plan.strideX * plan.inputs;
  const tileStep = plan.vRow;
  for (
    let tiles = plan.across, start = -plan.padX * plan.inputs;
    tiles > 0;
    tiles--, start += step, v += tileStep
  ) {
    if (start >= 0 && start + length <= end) {
      for (let j = 0; j < length; j += lanes<T>()) v128.store(at<T>(v, j), v128.load(at<T>(line, start + j)));
    } else {
      for (let j = 0; j < length; j += lanes<T>()) v128.store(at<T>(v, j), splat<T>(0));
      const last = min(length, end - start);
      for (let j = max(0, -start); j < last; j++) store<T>(at<T>(v, j), load<T>(at<T>(line, start + j)));
    }
  }
}

/** The adjoint of `copyWindows`. */
function addWindows<T>(plan: Plan, line: usize, size: i32, v: usize): void {
  const step = plan.strideX * plan.inputs;
  for (
    let tiles = plan.across, start = -plan.padX * plan.inputs;
    tiles > 0;
    tiles--, start += step, v += plan.vRow
  ) {
    const last = min(plan.kernelWidth * plan.inputs, size * plan.inputs - start);
    for (let j = max(0, -start); j < last; j += lanes<T>()) {
      const x = at<T>(line, start + j);
      storeLanes<T>(x, v128.add<T>(v128.load(x), v128.load(at<T>(v, j))), last - j);
    }
  }
}
