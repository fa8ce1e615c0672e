// J's Hessian for one output is X̃ᵀ·diag(h)·X̃/m + diag(penalties), where X̃ = [1 X] and h = p·(1 − p).
// One estimate, with h averaged over the outputs, serves them all.
import type { TrainingSet } from "@tenfold/classifier";
import { Random, Tensor, type ColumnScaling, type Matrix } from "@tenfold/tensor-core";
import type { LogisticCost } from "./logistic-cost.js";

/** More rows than this for each column barely improve the estimate, but small data may as well be used whole. */
const ROWS_PER_COLUMN = 3;
const FREE_WORK = 2e7;

/** A fit that needs a second Hessian is a hard one, and repays this many times the rows. */
const LATER_ROWS = 3;

/**
 * A sample that finds less than this share of a column's average curvature has missed its few large values.
 * Later on, those rows may be so well fitted that the column really has almost none.
 */
const MISSED = { atStart: 0.25, later: 1e-4 };

export interface ScaledSet extends TrainingSet {
  readonly scaling: ColumnScaling;
}

/** The number of rows that an estimate reads. */
function sampleSize({ rows, columns }: Tensor): number {
  const wanted = Math.max(ROWS_PER_COLUMN * columns, rows / 10, FREE_WORK / columns ** 2);
  return Math.min(rows, Math.ceil(Math.min(wanted, Math.max(8 * columns, 4000))));
}

/** About how many iterations take as long as estimating and factoring one Hessian. */
export function iterationsPerHessian({ X, statistics }: TrainingSet, outputs: number): number {
  const filled = statistics.density.reduce((sum, share) => sum + share, 1);
  return (sampleSize(X) * filled * X.columns + X.columns ** 3) / (2 * X.rows * filled * Math.max(8, outputs));
}

/** Estimates the Hessian from a sample of the rows, given h for each row, times its weight. */
export function estimateHessian(
  cost: LogisticCost,
  set: ScaledSet,
  curvatures: Float64Array,
  atStart: boolean,
): Tensor<Float64Array> {
  const { engine: e, data } = cost;
  const width = data.penalties.length;
  const size = (atStart ? 1 : LATER_ROWS) * sampleSize(set.X);
  const total = curvatures.reduce((sum, h) => sum + h, 0);
  const { rows, factors } = sampleRows(curvatures, total, size);

  const sample = new Tensor(new (e.dtype === "float32" ? Float32Array : Float64Array)(rows.length * width), [
    rows.length,
    width,
  ]);
  rows.forEach((row, i) =>
    scaleRow(set.X.row(row), set.scaling, Math.sqrt(factors[i] / data.m), sample.row(i)),
  );
  const H = e.tidy(() =>
    e.read(
      e.matmul(e.examples(sample), e.matrix(sample), { transposeA: true }),
      new Float64Array(width * width),
    ),
  );

  const { deviation } = set.statistics;
  const sampled = size < set.X.rows;
  for (let j = 1; j < width; j++) {
    const expected = sampled ? (total / data.m) * (deviation[j - 1] * set.scaling.scale[j - 1]) ** 2 : 0;
    H.data[j * width + j] =
      Math.max(H.data[j * width + j], MISSED[atStart ? "atStart" : "later"] * expected) + data.penalties[j];
  }
  return H;
}

/** Takes each row with a probability in proportion to its h, and weighs it by h over that probability. */
function sampleRows(
  curvatures: Float64Array,
  total: number,
  size: number,
): { rows: number[]; factors: number[] } {
  const random = new Random();
  const rows: number[] = [];
  const factors: number[] = [];
  const typical = size < curvatures.length ? total / size : 0;
  for (let i = 0; i < curvatures.length; i++) {
    if (curvatures[i] <= typical * random.next()) continue;
    rows.push(i);
    factors.push(Math.max(curvatures[i], typical));
  }
  return { rows, factors };
}

function scaleRow(
  x: ArrayLike<number>,
  { shift, scale }: ColumnScaling,
  factor: number,
  out: Float32Array | Float64Array,
): void {
  out[0] = factor;
  for (let j = 0; j < x.length; j++) out[j + 1] = (x[j] - shift[j]) * scale[j] * factor;
}

/** Each row's h at the given scores, averaged over the outputs. */
export function curvaturesAt({ engine: e, data }: LogisticCost, scores: readonly Matrix[]): Float64Array {
  const curvatures = new Float64Array(data.X.rows);
  for (const Z of scores) {
    const P = e.tidy(() => e.read(data.output === "softmax" ? e.softmax(Z) : e.activate("sigmoid", Z))).data;
    const outputs = P.length / curvatures.length;
    for (let i = 0, at = 0; i < curvatures.length; i++) {
      for (let k = 0; k < outputs; k++, at++)
        curvatures[i] += (P[at] * (1 - P[at])) / (outputs * scores.length);
    }
  }
  return curvatures;
}
