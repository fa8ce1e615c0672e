// J's Hessian for one output is X̃ᵀ·diag(h)·X̃/m + diag(penalties), where X̃ = [1 X] and h = p·(1 − p).
// One estimate, with h averaged over the outputs, serves them all.
import type { TrainingSet } from "@tenfold/classifier";
import { Random, Tensor, type ColumnScaling } from "@tenfold/tensor-core";
import { regroup } from "./columns.js";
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

  const H = Tensor.zeros([width, width]);
  e.tidy(() => {
    const sample = e.selectRows(data.X, rows);
    const h = e.matrix({
      data: Float64Array.from(factors, (factor) => factor / data.m),
      shape: [rows.length, 1],
    });
    const edge = e.read(e.stackRows([e.columnSums(h), e.matmul(sample, h, { transposeA: true })])).data;
    const inner = e.read(e.gram(sample, h));
    H.data.set(edge);
    for (let j = 1; j < width; j++) {
      H.data[j * width] = edge[j];
      H.data.set(inner.row(j - 1), j * width + 1);
    }
  });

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

/** Each row's h at the given θ, averaged over the outputs. */
export function curvaturesAt(cost: LogisticCost, thetas: readonly Float64Array[]): Float64Array {
  const { engine: e, data } = cost;
  const { data: P, columns: outputs } = e.tidy(() => {
    const Z = regroup(e, data.output, cost.scores(thetas));
    return e.read(data.output === "softmax" ? e.softmax(Z) : e.activate("sigmoid", Z));
  });
  const curvatures = new Float64Array(data.X.rows);
  for (let i = 0, at = 0; i < curvatures.length; i++) {
    for (let k = 0; k < outputs; k++, at++) curvatures[i] += (P[at] * (1 - P[at])) / outputs;
  }
  return curvatures;
}
