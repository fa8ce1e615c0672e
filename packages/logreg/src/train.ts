import {
  fromThetas,
  toThetas,
  type Fit,
  type Label,
  type Model,
  type TrainingSet,
} from "@tenfold/classifier";
import { foldScaling, unfoldScaling } from "@tenfold/classifier/internal";
import { Tensor, withEngine, type ColumnScaling, type JobOptions } from "@tenfold/tensor-core";
import { hiddenShare } from "./optimality/penalty-gap.js";
import type { LogisticOptions } from "./options.js";
import { chooseScaling } from "./precondition/scaling.js";
import { loadProblem, type LogisticKind } from "./problem.js";
import { equalParts, joinParts } from "./rows.js";
import { solveWithL1 } from "./solve-l1.js";
import { Solver, type Goal, type Solution } from "./solve.js";

/** Up to this many multiply-adds for a pass over X, float64 and a tight aim cost nothing that one would notice. */
const SMALL = 1e6;

/** Shares of J: the default promise, a small fit's aim, the least that float64 can show, and a rough fit's last fall. */
const TOLERANCE = { usual: 1e-4, small: 1e-13, least: 1e-14, rough: 3e-4 };

const MAX_ITERATIONS = { lbfgs: 5000, fmincg: 100 };

/** The score of a class with no weight, whose probability is then 0. */
const NEVER = -1000;

const MESSAGES: Record<Solution["status"], string> = {
  converged: "The cost is proved to be within its tolerance of the optimum.",
  "no-optimum":
    "Some classes are separable, so with lambda 0 the weights would grow for ever. Use a lambda above 0.",
  stalled:
    "The cost has stopped falling, but nothing proves that it is at the optimum. " +
    "Look for huge values and nearly equal columns, or use a larger lambda.",
  "max-iterations": "Stopped at maxIterations, before convergence.",
  cancelled: "Cancelled. This is the best model so far.",
  "not-finite": "The cost or its gradient is NaN, infinite or too large to square.",
};

export interface Plan<L extends Label> extends LogisticOptions<L> {
  readonly kind: LogisticKind;
  readonly lambda: number;
  /** Default: zero weights. */
  readonly start?: Model<L>;
  /** For a fit that only compares one λ with another, and may stop sooner if it is large. */
  readonly rough?: boolean;
}

/** Fits checked data with a known λ. */
export async function train<L extends Label>(
  whole: TrainingSet<L>,
  plan: Plan<L>,
): Promise<Omit<Fit<L>, "seconds">> {
  const { kind, lambda, threads, tolerance, signal, solver = "lbfgs" } = plan;
  const { maxIterations = MAX_ITERATIONS[solver] } = plan;
  const isCourse = solver === "fmincg";
  const hasL1 = lambda * (plan.l1Ratio ?? 0) > 0;
  const set = isCourse ? whole : withoutEmptyClasses(whole);
  const { columns } = set.X;
  const scaling = isCourse
    ? { shift: new Float64Array(columns), scale: new Float64Array(columns).fill(1) }
    : chooseScaling(set, lambda);
  const outputs = kind === "binary" ? [0] : set.classes.map((label) => whole.classes.indexOf(label));
  const model = (thetas: readonly Float64Array[]): Model<L> =>
    toModel(thetas, scaling, outputs, whole.classes, kind);

  const isSmall = set.X.data.length * outputs.length <= SMALL;
  const promise = Math.max(tolerance ?? TOLERANCE.usual, TOLERANCE.least);
  const costs: number[] = [];
  const run = (
    job: JobOptions,
    thetas: Float64Array[],
  ): Promise<Solution & { engine: string; isNarrow: boolean }> =>
    withEngine({ ...job, threads }, async (e) => {
      const isNarrow = e.dtype === "float32";
      const problem = loadProblem(e, set, scaling, plan);
      const goal: Goal = {
        lambda,
        promise,
        aim: isSmall && !isNarrow && tolerance === undefined ? TOLERANCE.small : promise,
        rough: plan.rough && !isSmall && tolerance === undefined ? TOLERANCE.rough : undefined,
        maxIterations: maxIterations - costs.length,
        signal,
        onProgress({ cost, points }) {
          const iteration = costs.push(cost);
          plan.onProgress?.({ iteration, maxIterations, cost, model: () => model(points) });
        },
      };
      const solver = (): Solver => new Solver(problem, thetas, goal);
      const solution = hasL1
        ? solveWithL1(problem, thetas, goal)
        : isCourse
          ? solver().fmincg(tolerance)
          : solver().lbfgs();
      return { ...(await solution), engine: e.name, isNarrow };
    });

  const start = plan.start
    ? toThetas({ layers: [unfoldScaling(plan.start.layers[0], scaling)] })[0].selectRows(outputs).data
    : new Float64Array(outputs.length * (columns + 1));
  // Float32 is twice as fast, and serves where its rounding leaves the penalty's gap room to close.
  const isWide =
    isCourse ||
    isSmall ||
    hasL1 ||
    tolerance !== undefined ||
    !(hiddenShare(set, scaling, lambda, "float32") < promise / 4);
  const first = await run(
    { engine: plan.engine, dtype: isWide ? "float64" : "float32" },
    equalParts(start, kind === "ova" ? outputs.length : 1),
  );
  const goesOn = first.isNarrow && first.status === "stalled" && !plan.rough;
  const { thetas, status, cost } = goesOn ? await run({ dtype: "float64" }, first.thetas) : first;
  const { engine } = first;
  return {
    model: model(thetas),
    status,
    message: MESSAGES[status],
    cost,
    costs,
    iterations: costs.length,
    lambda,
    engine,
  };
}

/** A class whose rows all had weight 0 has no optimum of its own: its intercept would fall for ever. */
function withoutEmptyClasses<L extends Label>(set: TrainingSet<L>): TrainingSet<L> {
  const present = set.weights ? [...new Set(set.labels)].sort((a, b) => a - b) : set.classes;
  if (present.length === set.classes.length) return set;
  const indices = present as number[];
  return {
    ...set,
    classes: indices.map((k) => set.classes[k]),
    labels: set.labels.map((k) => indices.indexOf(k)),
  };
}

/** `outputs` says which of the model's outputs each row of θ is for. */
function toModel<L extends Label>(
  thetas: readonly Float64Array[],
  scaling: ColumnScaling,
  outputs: readonly number[],
  classes: readonly L[],
  kind: LogisticKind,
): Model<L> {
  const allTheta = Tensor.zeros([kind === "binary" ? 1 : classes.length, scaling.scale.length + 1]);
  for (let k = 0; k < allTheta.rows; k++) allTheta.row(k)[0] = NEVER;
  equalParts(joinParts(thetas), outputs.length).forEach((row, k) => allTheta.row(outputs[k]).set(row));
  const scaled = fromThetas([allTheta], { classes, output: kind === "softmax" ? "softmax" : "sigmoid" });
  return scaled.with({ layers: [foldScaling(scaled.layers[0], scaling)] });
}
