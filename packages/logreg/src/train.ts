import { effectiveRows, type Fit, type Label, type Model, type TrainingSet } from "@tenfold/classifier";
import type { Minimum, Progress } from "@tenfold/optim-fmincg";
import { withEngine, type Engine, type FloatType } from "@tenfold/tensor-core";
import type { ScaledSet } from "./scaled-set.js";
import { LogisticProblems } from "./logistic-problems.js";
import { minimize } from "./minimize.js";
import type { LogisticOptions } from "./options.js";
import { prepareCost, type LogisticKind } from "./prepare.js";
import { chooseScaling, noScaling } from "./scaling.js";
import { isSeparated } from "./separation.js";
import { solve } from "./solve.js";
import { startingThetas, toModel } from "./thetas.js";
import { hasWildValues } from "./wild-values.js";

/** Up to this many multiply-adds for a pass over X, float64 and a tight tolerance cost nothing that one would notice. */
const SMALL = 1e6;

/** For the optimiser's stopping rule. Float32's leaves J about 1e-5 above its optimum. */
const TOLERANCE = { tight: 1e-12, float64: 1e-7, float32: 5e-5, rough: 5e-4 };

const MAX_ITERATIONS = { lbfgs: 5000, fmincg: 100 };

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

/** A fit under way. One that float32 cannot finish goes on from here in float64. */
interface Underway {
  thetas: Float64Array[];
  readonly costs: number[];
  /** The tolerance to take, where it does not follow from the engine's precision. */
  readonly care?: "tight" | "rough";
}

type Trained<L extends Label> = Omit<Fit<L>, "seconds">;

/** Fits checked data with a known λ. */
export async function train<L extends Label>(set: TrainingSet<L>, plan: Plan<L>): Promise<Trained<L>> {
  const { kind, lambda, engine, threads, tolerance } = plan;
  const plain = plan.solver === "fmincg";
  const outputs = kind === "binary" ? 1 : set.classes.length;
  const tight =
    set.X.data.length * outputs <= SMALL || lambda === 0 || (!plain && hasWildValues(set, lambda));
  const scaling = plain
    ? noScaling(set.X.columns)
    : chooseScaling(set.statistics, set.X.rows, lambda / effectiveRows(set));
  const fit: Underway = {
    thetas: startingThetas(kind, outputs, scaling, plan.start),
    costs: [],
    care: tight ? "tight" : plan.rough && tolerance === undefined ? "rough" : undefined,
  };
  const exact = plain || tight || tolerance !== undefined;
  for (let dtype: FloatType = exact ? "float64" : "float32"; ; dtype = "float64") {
    const result = await withEngine({ engine, threads, dtype }, (e) =>
      descend(e, { ...set, scaling }, plan, fit),
    );
    if (result) return result;
  }
}

/** Takes a fit as far as this engine can. There is no result if that is not far enough. */
async function descend<L extends Label>(
  engine: Engine,
  set: ScaledSet<L>,
  plan: Plan<L>,
  fit: Underway,
): Promise<Trained<L> | undefined> {
  const {
    kind,
    lambda,
    threads,
    signal,
    tolerance,
    solver = "lbfgs",
    maxIterations = MAX_ITERATIONS[solver],
  } = plan;
  const { costs, care } = fit;
  const cost = prepareCost(engine, set, kind, lambda, set.scaling);
  const problems = new LogisticProblems(cost, fit.thetas);
  const model = (): Model<L> => toModel(problems.thetas, set.scaling, set.classes, kind);
  const onProgress = (progress: Progress): void => {
    costs.push(progress.cost);
    plan.onProgress?.({ iteration: costs.length, maxIterations, cost: progress.cost, model });
  };
  const common = { signal, threads, precision: engine.precision };
  const options = { ...common, onProgress, maxIterations: maxIterations - costs.length };
  const minima =
    solver === "fmincg"
      ? await minimize(problems, fit.thetas, { ...options, costTolerance: tolerance, method: solver })
      : await solve(cost, problems, set, {
          ...options,
          costTolerance: tolerance ?? TOLERANCE[care ?? engine.dtype],
          rough: care === "rough",
          mayDeflate: care !== "tight",
        });
  fit.thetas = problems.thetas;
  if (!minima) return undefined;

  const ending = worst(minima);
  const probe = { ...common, maxIterations: MAX_ITERATIONS.lbfgs, costTolerance: TOLERANCE.tight };
  const separated =
    lambda === 0 &&
    !signal?.aborted &&
    (await isSeparated(cost, set, problems.thetas, ending.status === "converged" ? probe : undefined));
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
}

function worst(minima: readonly Minimum[]): Pick<Minimum, "status" | "message"> {
  // This gradient is exact and the cost is smooth, so only rounding can fail a search.
  const statuses = minima.map((minimum) => (minimum.status === "line-search-failed" ? ROUNDING : minimum));
  return statuses.find(({ status }) => status !== "converged") ?? statuses[0];
}
