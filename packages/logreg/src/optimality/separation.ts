// With no penalty, J has a minimum unless some direction raises a margin (a row's own score less another side's)
// and lowers none. Write the margins as u = A·θ. By Stiemke's lemma, exactly one of these exists:
//
//   a direction d with A·d ≥ 0, not all 0              weights a > 0 with Aᵀ·a = 0
//
// Newton's method finds whichever does, on a loss whose pull a(u) = (√(u² + 4) − u)/2 fades as 1/u. The logistic
// pull e⁻ᵘ would sink below rounding before it had told a far row from one that is running away.
import { Random, Tensor, type ColumnScaling } from "@tenfold/tensor-core";
import { CholeskyFactors, sampleRows } from "@tenfold/tensor-core/internal";
import { pauseIfDue } from "@tenfold/optim-fmincg";
import { scores, weighedRows, type Objective } from "../objective.js";
import { addPairs } from "../precondition/exact.js";
import { canFactor } from "../precondition/schedule.js";
import { sideLabels, type Problem } from "../problem.js";

/** A direction harms no row if the worst loss is under this share of the best gain, with every row of one length. */
const HARMLESS = 1e-9;

/** A runaway margin doubles at each step, so about 20 settle the matter. */
const MAX_STEPS = 100;

/** Enough rows to find each column's usual value and spread, whatever huge values it has. */
const SAMPLE = 255;

type Data = Pick<Objective, "engine" | "X">;

/** Each row's margins over the other sides, in a row of `sides` whose own entry is 0. */
function marginsOf(data: Data, theta: Float64Array, labels: Int32Array, sides: number): Float64Array {
  const { data: Z, columns } = data.engine.tidy(() => data.engine.read(scores(data, theta)));
  const fixed = sides - columns;
  const score = (i: number, k: number): number => (k < fixed ? 0 : Z[i * columns + k - fixed]);
  const margins = new Float64Array(labels.length * sides);
  for (let i = 0; i < labels.length; i++) {
    for (let k = 0; k < sides; k++) margins[i * sides + k] = score(i, labels[i]) - score(i, k);
  }
  return margins;
}

/** The least and the greatest margin of one part's fit. If the least is above 0, θ itself is such a direction. */
export function marginRange(problem: Problem, part: number, theta: Float64Array): [number, number] {
  const { sides } = problem;
  const labels = sideLabels(problem, part);
  let [least, greatest] = [Infinity, -Infinity];
  marginsOf(problem, theta, labels, sides).forEach((margin, at) => {
    if (at % sides === labels[Math.floor(at / sides)]) return;
    least = Math.min(least, margin);
    greatest = Math.max(greatest, margin);
  });
  return [least, greatest];
}

/** Whether one part's sides are separable. There is no answer if the problem is too large, or the signal aborts. */
export async function isSeparable(
  problem: Problem,
  part: number,
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  const { engine: e, set, sides, threads } = problem;
  const size = (sides - 1) * (set.X.columns + 1);
  if (!canFactor(1, size)) return undefined;
  const labels = sideLabels(problem, part);
  const data = { engine: e, X: e.examples(set.X, robustScaling(problem)) };
  const lengths = rowLengths(data);
  const rowOf = (at: number): number => Math.floor(at / sides);
  const u = new Float64Array(labels.length * sides);
  const pull = (margin: number): number => {
    const root = Math.hypot(margin, 2);
    return margin > 0 ? 2 / (root + margin) : (root - margin) / 2;
  };

  const newtonChanges = async (): Promise<Float64Array> => {
    const E = Tensor.zeros([labels.length, sides - 1]);
    const add = (i: number, k: number, value: number): void =>
      void (k > 0 && (E.data[i * (sides - 1) + k - 1] += value));
    u.forEach((margin, at) => {
      const [i, k] = [rowOf(at), at % sides];
      if (k === labels[i]) return;
      add(i, labels[i], pull(margin) / lengths[i]);
      add(i, k, -pull(margin) / lengths[i]);
    });
    const d = e.tidy(() => weighedRows(data, e.matrix(E)));
    const factors = new CholeskyFactors(1, size, e.dtype, threads);
    try {
      await addPairs(factors, 0, data, sides, (i, k, l) => {
        if (labels[i] !== k && labels[i] !== l) return 0;
        const margin = u[i * sides + k + l - labels[i]];
        return pull(margin) / Math.hypot(margin, 2) / lengths[i] ** 2;
      });
      await factors.factor(pauseIfDue);
      factors.solve([d], [0], d);
    } finally {
      factors.free();
    }
    return marginsOf(data, d, labels, sides).map((change, at) => change / lengths[rowOf(at)]);
  };

  try {
    for (let step = 0; step < MAX_STEPS && !signal?.aborted; step++) {
      const changes = await newtonChanges();
      // The pulls after a whole step, to first order, are the lemma's weights if they keep well above 0.
      if (changes.every((change, at) => change < Math.hypot(u[at], 2) / 2)) return false;
      const gain = changes.reduce((a, b) => Math.max(a, b));
      if (changes.every((change) => change >= -HARMLESS * gain)) return true;
      const fall = (t: number): number =>
        changes.reduce((sum, change, at) => sum + change * pull(u[at] + t * change), 0);
      let t = 1;
      for (const overshoot = -fall(0) / 2; fall(t) < overshoot && t > Number.EPSILON;) t /= 2;
      changes.forEach((change, at) => (u[at] += t * change));
    }
    return undefined;
  } finally {
    e.release(data.X);
  }
}

/** By each column's median, and the median of its other values' distances from that. */
function robustScaling({ set }: Problem): ColumnScaling {
  const columns = sampleRows(set.X, SAMPLE).transpose();
  const median = (values: ArrayLike<number>): number => Float64Array.from(values).sort()[values.length >> 1];
  const shift = set.statistics.mean.map((_, j) => median(columns.row(j)));
  const scale = set.statistics.deviation.map((deviation, j) => {
    const distances = Array.from(columns.row(j), (value) => Math.abs(value - shift[j])).filter(Boolean);
    return deviation && 1 / (median(distances) ?? deviation);
  });
  return { shift, scale };
}

/** Near enough, from a few random projections. */
function rowLengths(data: Data): Float64Array {
  const { engine: e, X } = data;
  const random = new Random(0);
  const directions = new Float64Array(4 * (X.columns + 1)).map(() => random.normal() / 2);
  const projections = e.tidy(() => e.read(scores(data, directions)));
  return new Float64Array(X.rows).map((_, i) => Math.hypot(1, ...projections.row(i)));
}
