// A whole stack of trained layers in one call. src/conv/images/rounded-stack.ts writes the steps.
import { PANEL_BYTES } from "../images/panel-product";
import { Plan } from "../images/plan";
import { roundColumns, roundedBytes } from "../images/rounded-product";
import { convolveBands } from "./conv";
import { rectify } from "./pool";

/** One layer. Its plan follows it. */
class Step {
  filters: usize;
  terms: usize;
  relu: i32;
  poolHeight: i32;
  poolWidth: i32;
}

/** Rounds packed panels `from` to `to` of float32, each `depth` rows long. */
export function roundFilters(from: i32, to: i32, depth: i32, u: usize, out: usize): void {
  for (let half = 2 * from; half < 2 * to; half++) {
    const panel = half / 2;
    const offset = (half % 2) * 16;
    roundColumns(
      depth,
      u + panel * depth * PANEL_BYTES + offset,
      out + roundedBytes(depth, 8 * panel) + offset,
    );
  }
}

/** Takes the image at `x` through every layer to `y`. `z` and `a` hold each layer's scores and outputs on the way. */
// prettier-ignore
export function runStack<T>(steps: usize, layers: i32, space: usize, x: usize, z: usize, a: usize, y: usize): void {
  for (; layers > 0; layers--, steps += offsetof<Step>() + offsetof<Plan>(), x = a) {
    const step = changetype<Step>(steps);
    const plan = changetype<Plan>(steps + offsetof<Step>());
    convolveBands<T>(0, plan.bands, 1, changetype<usize>(plan), space, x, step.filters, z);
    rectify<T>(
      0, plan.outHeight / step.poolHeight, plan.outHeight, plan.outWidth, plan.outputs, step.poolHeight, step.poolWidth,
      step.relu ? 0 : -Infinity, step.terms, z, layers > 1 ? a : y,
    );
  }
}
