import {
  effectiveRows,
  fromThetas,
  toThetas,
  type Fit,
  type Label,
  type Model,
  type TrainingSet,
} from "@tenfold/classifier";
import type { Minimum, Progress } from "@tenfold/optim-fmincg";
import { Tensor, withEngine, type ColumnScaling, type FloatType } from "@tenfold/tensor-core";
import { LogisticProblems } from "./logistic-problems.js";
import { minimize } from "./minimize.js";
import type { LogisticOptions } from "./options.js";
import { prepareCost, type LogisticKind } from "./prepare.js";
import { chooseScaling, noScaling, toRaw, toScaled } from "./scaling.js";
import { isSeparated } from "./separation.js";
import { solve } from "./solve.js";
import { hasWildValues } from "./wild-values.js";

/** Up to this many multiply-adds for a pass over X, float64 and a tight tolerance cost nothing that one would notice. */
const SMALL = 1e6;

/** For the optimiser's stopping rule. Float32's leaves J about 1e-5 above its optimum. */
const TOLERANCE = { tight: 1e-12, float64: 1e-7, float32: 5e-5, rough: 5e-4 };

const MAX_ITERATIONS = 5000;

const NO_OPTIMUM = {
  status: "no-optimum",
  message:
    "Some classes are separable, so with lambda 0 the weights would grow for ever. Use a lambda above 0.",
} as const;

const ROUNDING = {
  status: "converged",
  message: "Any further fall in the cost is below its rounding error.",
} as const;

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
  set: TrainingSet<L>,
  plan: Plan<L>,
): Promise<Omit<Fit<L>, "seconds">> {
  const { kind, lambda, threads, signal } = plan;
  const plain = plan.solver === "fmincg";
  const { maxIterations = plain ? 100 : MAX_ITERATIONS } = plan;
  const { columns } = set.X;
  const outputs = kind === "binary" ? 1 : set.classes.length;
  const tight =
    set.X.data.length * outputs <= SMALL || lambda === 0 || (!plain && hasWildValues(set, lambda));
  const rough = plan.rough && !tight && plan.tolerance === undefined;
  const scaling = plain
    ? noScaling(columns)
    : chooseScaling(set.statistics, set.X.rows, lambda / effectiveRows(set));
  const first = plan.start
    ? toScaled(toThetas(plan.start)[0].data, scaling)
    : new Float64Array(outputs * (columns + 1));
  const rows = new Tensor(first, [kind === "ova" ? outputs : 1, kind === "ova" ? columns + 1 : first.length]);
  let thetas: Float64Array[] = Array.from({ length: rows.rows }, (_, k) => rows.row(k));
  const costs: number[] = [];

  const attempt = (dtype: FloatType): Promise<Omit<Fit<L>, "seconds"> | undefined> =>
    withEngine({ engine: plan.engine, threads, dtype }, async (engine) => {
      const cost = prepareCost(engine, set, kind, lambda, scaling);
      const problems = new LogisticProblems(cost, thetas);
      const model = (): Model<L> => toModel(problems.thetas, scaling, set.classes, kind);
      const onProgress = (progress: Progress): void => {
        costs.push(progress.cost);
        plan.onProgress?.({ iteration: costs.length, maxIterations, cost: progress.cost, model });
      };
      const shared = {
        maxIterations: maxIterations - costs.length,
        signal,
        onProgress,
        precision: engine.precision,
      };
      const costTolerance = plan.tolerance ?? TOLERANCE[tight ? "tight" : rough ? "rough" : engine.dtype];
      const minima = plain
        ? await minimize(problems, thetas, {
            ...shared,
            costTolerance: plan.tolerance,
            method: "fmincg",
          })
        : await solve(cost, problems, { ...set, scaling }, { ...shared, costTolerance, rough, threads });
      thetas = problems.thetas;
      if (!minima) return undefined;
      const ending = worst(minima);
      const probe = {
        ...shared,
        onProgress: undefined,
        maxIterations: MAX_ITERATIONS,
        costTolerance: TOLERANCE.tight,
        threads,
      };
      const separated =
        lambda === 0 &&
        !signal?.aborted &&
        (await isSeparated(
          cost,
          { ...set, scaling },
          thetas,
          ending.status === "converged" ? probe : undefined,
        ));
      const { status, message } = separated ? NO_OPTIMUM : ending;
      const total = minima.reduce((sum, minimum) => sum + minimum.cost, 0);
      return {
        model: model(),
        status,
        message,
        cost: total,
        costs,
        iterations: costs.length,
        lambda,
        engine: engine.name,
      };
    });

  const exact = plain || tight || plan.tolerance !== undefined;
  for (let dtype: FloatType = exact ? "float64" : "float32"; ; dtype = "float64") {
    const fit = await attempt(dtype);
    if (fit) return fit;
  }
}

function worst(minima: readonly Minimum[]): Pick<Minimum, "status" | "message"> {
  // This gradient is exact and the cost is smooth, so only rounding can fail a search.
  const statuses = minima.map((minimum) => (minimum.status === "line-search-failed" ? ROUNDING : minimum));
  return statuses.find(({ status }) => status !== "converged") ?? statuses[0];
}

function toModel<L extends Label>(
  thetas: readonly Float64Array[],
  scaling: ColumnScaling,
  classes: readonly L[],
  kind: LogisticKind,
): Model<L> {
  const width = scaling.scale.length + 1;
  const values = new Float64Array(thetas.length * thetas[0].length);
  thetas.forEach((theta, k) => values.set(toRaw(theta, scaling), k * theta.length));
  const allTheta = new Tensor(values, [values.length / width, width]);
  return fromThetas([allTheta], { classes, output: kind === "softmax" ? "softmax" : "sigmoid" });
}
