/** Where a solver keeps its vectors, and how it computes on them. It passes only those that `create` made. */
export interface Vectors {
  /** Zeros. */
  create(length: number): Float64Array;
  dot: typeof dot;
  combine: typeof combine;
  addThenDot: typeof addThenDot;
}

export const PLAIN_VECTORS: Vectors = {
  create: (length) => new Float64Array(length),
  dot,
  combine,
  addThenDot,
};

// Three small loops serve the whole package, so the JIT compiles them early. Each is called on one block at a
// time: a loop compiled while it first runs is slower, and is thrown away on reaching code that has not yet run.
const BLOCK = 1024;

/** x·y. */
export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i += BLOCK) sum += dotBlock(x, y, i, Math.min(i + BLOCK, x.length));
  return sum;
}

/** out ← a·x + b·y. `out` may be x or y. */
export function combine(out: Float64Array, a: number, x: Float64Array, b: number, y: Float64Array): void {
  for (let i = 0; i < x.length; i += BLOCK) combineBlock(out, a, x, b, y, i, Math.min(i + BLOCK, x.length));
}

/** x ← x + b·y, and then x·z, in one pass. */
function addThenDot(x: Float64Array, b: number, y: Float64Array, z: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i += BLOCK)
    sum += addThenDotBlock(x, b, y, z, i, Math.min(i + BLOCK, x.length));
  return sum;
}

function dotBlock(x: Float64Array, y: Float64Array, i: number, end: number): number {
  let sum = 0;
  for (; i + 3 < end; i += 4) {
    sum += x[i] * y[i] + x[i + 1] * y[i + 1] + (x[i + 2] * y[i + 2] + x[i + 3] * y[i + 3]);
  }
  for (; i < end; i++) sum += x[i] * y[i];
  return sum;
}

function combineBlock(
  out: Float64Array,
  a: number,
  x: Float64Array,
  b: number,
  y: Float64Array,
  i: number,
  end: number,
): void {
  for (; i + 3 < end; i += 4) {
    out[i] = a * x[i] + b * y[i];
    out[i + 1] = a * x[i + 1] + b * y[i + 1];
    out[i + 2] = a * x[i + 2] + b * y[i + 2];
    out[i + 3] = a * x[i + 3] + b * y[i + 3];
  }
  for (; i < end; i++) out[i] = a * x[i] + b * y[i];
}

function addThenDotBlock(
  x: Float64Array,
  b: number,
  y: Float64Array,
  z: Float64Array,
  i: number,
  end: number,
): number {
  let sum = 0;
  for (; i + 3 < end; i += 4) {
    const x0 = (x[i] += b * y[i]);
    const x1 = (x[i + 1] += b * y[i + 1]);
    const x2 = (x[i + 2] += b * y[i + 2]);
    const x3 = (x[i + 3] += b * y[i + 3]);
    sum += x0 * z[i] + x1 * z[i + 1] + (x2 * z[i + 2] + x3 * z[i + 3]);
  }
  for (; i < end; i++) sum += (x[i] += b * y[i]) * z[i];
  return sum;
}
