import type { TrainingSet } from "@tenfold/classifier";
import { effectiveRows, oneHot } from "@tenfold/classifier";
import type { ColumnScaling, Engine, Matrix } from "@tenfold/tensor-core";
import { scores, type Objective } from "./objective.js";

export type LogisticKind = "binary" | "ova" | "softmax";

/** The objective on scaled columns, with all that the solver needs to know of where it came from. */
export interface Problem extends Objective {
  readonly set: TrainingSet;
  readonly scaling: ColumnScaling;
  /** How many independent parts θ has: one for each class in one-vs-all, and otherwise one. */
  readonly parts: number;
  /** The classes that a part tells apart: all of them, or the two sides of a sigmoid. */
  readonly sides: number;
  /** Like `penalties`, the weight on each |wⱼ|. It is no part of the smooth objective. */
  readonly l1: Float64Array;
  readonly threads?: number;
}

/** Copies a training set into the engine. The penalty is rescaled with the columns, so the optimum is the raw one. */
export function loadProblem(
  engine: Engine,
  set: TrainingSet,
  scaling: ColumnScaling,
  {
    kind,
    lambda,
    l1Ratio = 0,
    threads,
  }: { kind: LogisticKind; lambda: number; l1Ratio?: number; threads?: number },
): Problem {
  const m = effectiveRows(set);
  const K = set.classes.length;
  const { Y, weights } = oneHot(set, kind === "binary" ? 1 : K);
  const [penalties, l1] = [0, 1].map(() => new Float64Array(set.X.columns + 1));
  scaling.scale.forEach((scale, j) => {
    penalties[j + 1] = (((1 - l1Ratio) * lambda) / m) * scale * scale;
    l1[j + 1] = ((l1Ratio * lambda) / m) * scale;
  });
  return {
    engine,
    X: engine.examples(set.X, scaling),
    Y: engine.matrix(Y),
    weights: weights && engine.matrix(weights),
    output: kind === "softmax" ? "softmax" : "sigmoid",
    m,
    penalties,
    l1,
    set,
    scaling,
    parts: kind === "ova" ? K : 1,
    sides: kind === "softmax" ? K : 2,
    threads,
  };
}

/** One part's scores, a column for each side. A sigmoid is the softmax of 0 and its score. */
export function sideScores(problem: Problem, part: Float64Array): Matrix {
  const { engine: e } = problem;
  const Z = scores(problem, part);
  return Z.columns === 1 ? e.matmul(Z, e.matrix([0, 1])) : Z;
}

/** Each row's true side in one part. */
export function sideLabels({ set, parts }: Problem, part: number): Int32Array {
  return parts === 1 ? set.labels : set.labels.map((label) => Number(label === part));
}

/** Each row's weight over m. */
export function rowShares({ set, m }: Problem): Float64Array {
  return set.weights?.map((weight) => weight / m) ?? new Float64Array(set.X.rows).fill(1 / m);
}
