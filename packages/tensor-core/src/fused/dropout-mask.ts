import type { Matrix } from "../backend.js";
import type { Engine } from "../engine.js";
import { Random } from "../random.js";
import { Tensor } from "../tensor.js";

/** Entries that are 0 with probability `rate`, and 1/(1 − rate) otherwise. Each engine draws its own from the seed. */
export function dropoutMask(e: Engine, rows: number, columns: number, rate: number, seed: number): Matrix {
  if (!(rate >= 0 && rate < 1))
    throw new RangeError(`dropoutMask: the rate must be in [0, 1), but is ${rate}.`);
  const drawn = e.backend.fastPaths?.dropoutMask?.(rows, columns, rate, seed);
  if (drawn) return e.own(drawn);
  const random = new Random(seed);
  const mask = new Float64Array(rows * columns).map(() => (random.next() < rate ? 0 : 1 / (1 - rate)));
  return e.matrix(new Tensor(mask, [rows, columns]));
}
