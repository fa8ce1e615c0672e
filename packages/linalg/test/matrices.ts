// Matrices with chosen properties, and plain arithmetic on them, made without the code under test.
import { Random, Tensor } from "@tenfold/tensor-core";
import fc from "fast-check";

export const EPSILON = { float64: 2 ** -52, float32: 2 ** -23 };

export function matrix(rows, columns, entry) {
  const data = new Float64Array(rows * columns);
  for (let k = 0; k < data.length; k++) data[k] = entry(Math.floor(k / columns), k % columns);
  return new Tensor(data, [rows, columns]);
}

export const identity = (n) => matrix(n, n, (i, j) => Number(i === j));
export const hilbert = (n) => matrix(n, n, (i, j) => 1 / (i + j + 1));
export const scaled = (A, factor) =>
  new Tensor(
    A.data.map((value) => value * factor),
    A.shape,
  );
export const norm = (A) => Math.sqrt(A.data.reduce((sum, value) => sum + value * value, 0));

/** ‖A − B‖, in the Frobenius norm like `norm`. Matrices of different shapes are infinitely far apart. */
export function distance(A, B) {
  if (A.shape.join() !== B.shape.join()) return Infinity;
  return norm({ data: Float64Array.from(A.data).map((value, k) => value - B.data[k]) });
}

export function plainProduct({ data: a, rows }, { data: b, rows: depth, columns }) {
  return matrix(rows, columns, (i, j) => {
    let sum = 0;
    for (let k = 0; k < depth; k++) sum += a[i * depth + k] * b[k * columns + j];
    return sum;
  });
}

/** A·Q, for an orthogonal Q made of random reflections. */
function turned({ data, rows, columns, shape }, seed) {
  const random = new Random(seed);
  const out = data.slice();
  for (let reflection = 0; reflection < Math.min(columns, 16); reflection++) {
    const u = new Float64Array(columns).map(() => random.normal());
    const factor = 2 / norm({ data: u }) ** 2;
    for (let start = 0; start < rows * columns; start += columns) {
      let along = 0;
      for (let j = 0; j < columns; j++) along += out[start + j] * u[j];
      for (let j = 0; j < columns; j++) out[start + j] -= factor * along * u[j];
    }
  }
  return new Tensor(out, shape);
}

/** A random matrix whose singular values fall geometrically from 1 to 1/κ. */
export function conditioned(rows, columns, κ, seed) {
  const steps = Math.max(1, Math.min(rows, columns) - 1);
  const Σ = matrix(columns, rows, (i, j) => (i === j ? κ ** (-i / steps) : 0));
  return turned(turned(Σ, seed).transpose(), seed + 1).selectRows(new Random(seed).permutation(rows));
}

/** A random symmetric matrix with the given eigenvalues. */
export function withEigenvalues(values, seed) {
  const n = values.length;
  const { data } = turned(
    turned(
      matrix(n, n, (i, j) => (i === j ? values[i] : 0)),
      seed,
    ).transpose(),
    seed,
  );
  return matrix(n, n, (i, j) => (data[i * n + j] + data[j * n + i]) / 2);
}

/** Sizes on and either side of the edges of vectors, tiles, panels and the recursions' leaves. */
export const size = fc.constantFrom(
  1,
  2,
  3,
  4,
  5,
  7,
  8,
  9,
  15,
  16,
  17,
  31,
  32,
  33,
  47,
  48,
  49,
  51,
  63,
  64,
  65,
  97,
);
const seed = fc.noBias(fc.nat());

/** Square matrices of one size n, whose condition numbers multiply to at most κ. */
export const invertibleChain = (length, sizes = size, digits = 10) =>
  fc.tuple(sizes, fc.integer({ min: 0, max: digits }), length, seed).map(([n, exponent, count, start]) => {
    const κ = 10 ** exponent;
    return {
      n,
      κ,
      chain: Array.from({ length: count }, (_, k) => conditioned(n, n, κ ** (1 / count), start + 2 * k)),
    };
  });

/** Rectangular matrices that can be multiplied in order, each with ‖·‖₂ = 1. */
export const rectangularChain = (length) =>
  length
    .chain((count) => fc.tuple(fc.array(size, { minLength: count + 1, maxLength: count + 1 }), seed))
    .map(([sizes, start]) =>
      sizes.slice(1).map((columns, k) => conditioned(sizes[k], columns, 2, start + 2 * k)),
    );

export const sameShapePair = fc
  .tuple(size, size, seed)
  .map(([rows, columns, start]) => [
    conditioned(rows, columns, 10, start),
    conditioned(rows, columns, 10, start + 2),
  ]);

const SPECTRA = {
  spread: (random) => random.normal(),
  graded: (random) => Math.sign(random.normal()) * 10 ** random.uniform(-18, 0),
  repeated: (random) => random.integer(3) - 1,
  clustered: (random) => 1 + random.integer(2) + random.normal() * 10 ** random.uniform(-16, -8),
};

/** A symmetric matrix, with the eigenvalues that it was built from. */
export const symmetric = fc
  .tuple(size, fc.constantFrom(...Object.keys(SPECTRA)), seed)
  .map(([n, kind, start]) => {
    const random = new Random(start);
    const spectrum = new Float64Array(n).map(() => SPECTRA[kind](random)).sort();
    return { n, spectrum, S: withEigenvalues(spectrum, start) };
  });
