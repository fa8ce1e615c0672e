import type { Block } from "../block.js";

/** Which halves of its row an eigenvector fills. */
export const LEFT = 1;
export const RIGHT = 2;
export const BOTH = LEFT | RIGHT;

interface Deflation {
  /** The rows that the coupling still changes, by strictly ascending d. */
  readonly active: number[];
  /** The rows that are already eigenvectors of the whole. */
  readonly settled: number[];
  readonly halves: Uint8Array;
}

/**
 * Sets aside the eigenpairs of diag(d) + z·zᵀ that can be read off, changing it by no more than `tolerance`:
 * where z is tiny, and where two d are so close that a rotation of their rows in Z can zero one z.
 */
export function deflate(
  d: Float64Array,
  z: Float64Array,
  Z: Block,
  split: number,
  tolerance: number,
): Deflation {
  const halves = new Uint8Array(d.length).fill(LEFT).fill(RIGHT, split);
  const active: number[] = [];
  const settled: number[] = [];
  let squares = 0;
  for (let i = 0; i < z.length; i++) squares += z[i] * z[i];
  const smallest = tolerance / Math.sqrt(squares);

  for (const i of ascending(d)) {
    if (!(Math.abs(z[i]) > smallest)) {
      settled.push(i);
      continue;
    }
    if (active.length > 0) {
      const last = active[active.length - 1];
      const length = Math.sqrt(z[i] * z[i] + z[last] * z[last]);
      const c = z[i] / length;
      const s = z[last] / length;
      const gap = d[i] - d[last];
      if (Math.abs(gap * c * s) <= tolerance) {
        Z.machine.kernels.rotateRows(Z.addressOf(i, 0), Z.addressOf(last, 0), Z.columns, c, s);
        d[i] -= gap * s * s;
        d[last] += gap * s * s;
        z[i] = length;
        halves[i] |= halves[last];
        settled.push(last);
        active.pop();
      }
    }
    active.push(i);
  }
  return { active, settled, halves };
}

/** The indices that sort the values. */
export function ascending(values: Float64Array): number[] {
  const order: number[] = [];
  for (let i = 0; i < values.length; i++) order.push(i);
  return order.sort((i, j) => values[i] - values[j]);
}
