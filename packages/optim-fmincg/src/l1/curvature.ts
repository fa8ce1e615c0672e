// BFGS's model of the Hessian, written out so that a coordinate at a time can be read from it:
//
//   B = B₀ + Σ (y·yᵀ/(y·s) − b·bᵀ/(b·s)),    where b is B·s before that step's own terms (Nocedal and Wright, 7.26).
import { dot } from "../vectors.js";

/** A symmetric matrix that is zero outside equal square blocks on its diagonal. Each block is stored by rows. */
export type Blocks = readonly Float64Array[];

/** One step s, and the change y that it made in the gradient. */
export interface Step {
  readonly s: Float64Array;
  readonly y: Float64Array;
}

/** Steps whose y·s is under this share of b·s are left out, since their terms would nearly cancel B. */
const FLAT = 1e-8;

/** B's rows and columns at some coordinates. It keeps B·d up to date as entries of a vector d change. */
export class Curvature {
  readonly diagonal: Float64Array;
  /** B₀·d, and then the product of d with each term's vector. It is linear in d. */
  readonly state: Float64Array;
  private readonly size: number;
  /** Row j of B₀, from column `first[j]` to the end of its block. */
  private readonly rows: Float64Array[] = [];
  private readonly first: Int32Array;
  /** Entry j of every term's vector, side by side. Even terms are added and odd ones subtracted. */
  private readonly terms: Float64Array;
  private readonly width: number;

  /** `steps` come oldest first. Without blocks, B₀ is the multiple of I that the newest suggests, or `fallback`. */
  constructor(at: Int32Array, steps: readonly Step[], blocks: Blocks | undefined, fallback: number) {
    const size = (this.size = at.length);
    const pairs = steps
      .map(({ s, y }) => ({ s: gather(s, at), y: gather(y, at) }))
      .filter(({ s, y }) => dot(s, y) > 0);
    const newest = pairs.at(-1);
    this.first = new Int32Array(size);
    this.startFrom(at, blocks, newest ? dot(newest.y, newest.y) / dot(newest.s, newest.y) : fallback);
    this.diagonal = new Float64Array(size).map((_, j) => this.rows[j][j - this.first[j]]);

    const vectors: Float64Array[] = [];
    for (const { s, y } of pairs) {
      const b = new Float64Array(size);
      for (let j = 0; j < size; j++) if (s[j] !== 0) addMultiple(b, this.first[j], s[j], this.rows[j]);
      vectors.forEach((vector, k) => addMultiple(b, 0, (k % 2 ? -1 : 1) * dot(vector, s), vector));
      const [gained, lost] = [dot(y, s), dot(b, s)];
      if (lost > 0 && gained > FLAT * lost) vectors.push(scaled(y, gained ** -0.5), scaled(b, lost ** -0.5));
    }
    const width = (this.width = vectors.length);
    this.terms = new Float64Array(size * width);
    vectors.forEach((vector, k) => {
      for (let j = 0; j < size; j++) {
        this.terms[j * width + k] = vector[j];
        this.diagonal[j] += (k % 2 ? -1 : 1) * vector[j] * vector[j];
      }
    });
    this.state = new Float64Array(size + width);
  }

  /** (B·d)ⱼ, for the d that has this state. */
  product(j: number, state = this.state): number {
    const { terms, width, size } = this;
    let sum = state[j];
    for (let k = 0, at = j * width; k < width; k += 2, at += 2)
      sum += terms[at] * state[size + k] - terms[at + 1] * state[size + k + 1];
    return sum;
  }

  /** dⱼ += change. */
  move(j: number, change: number): void {
    const { terms, width, size, state } = this;
    addMultiple(state, this.first[j], change, this.rows[j]);
    for (let k = 0; k < width; k++) state[size + k] += change * terms[j * width + k];
  }

  private startFrom(at: Int32Array, blocks: Blocks | undefined, multiple: number): void {
    const side = blocks ? Math.sqrt(blocks[0].length) : 1;
    const only = Float64Array.of(multiple);
    for (let start = 0, end = 0; start < at.length; start = end) {
      const block = Math.floor(at[start] / side);
      while (end < at.length && at[end] < (block + 1) * side) end++;
      for (let j = start; j < end; j++) {
        this.first[j] = start;
        const offset = (at[j] - block * side) * side - block * side;
        this.rows.push(blocks ? gather(blocks[block], at.subarray(start, end), offset) : only);
      }
    }
  }
}

export function gather(vector: Float64Array, at: Int32Array, offset = 0): Float64Array {
  const picked = new Float64Array(at.length);
  for (let j = 0; j < at.length; j++) picked[j] = vector[offset + at[j]];
  return picked;
}

function addMultiple(into: Float64Array, offset: number, factor: number, vector: Float64Array): void {
  for (let j = 0; j < vector.length; j++) into[offset + j] += factor * vector[j];
}

function scaled(vector: Float64Array, factor: number): Float64Array {
  for (let j = 0; j < vector.length; j++) vector[j] *= factor;
  return vector;
}
