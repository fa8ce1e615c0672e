import {
  oneHot,
  toThetas,
  trainingSet,
  type Label,
  type Labels,
  type Model,
  type TrainingSet,
} from "@tenfold/classifier";
import { withEngine, type ExamplesLike } from "@tenfold/tensor-core";
import { evaluate } from "../objective.js";
import { loadProblem, type LogisticKind } from "../problem.js";
import { maximiseLikelihood, type Likelihood } from "./likelihood.js";

/** Each step of Newton's method takes the cube of this. */
const MOST_WEIGHTS = 2048;

/** A fit is within 1e-4 of its optimum, or near 0 where it separates every row. Any other data would show far more. */
const SAME_COST = { share: 2e-4, least: 1e-6 };

export interface Inference extends Likelihood {
  /** The reference levels' columns. */
  readonly omitted: number[];
}

/** Standard errors for an unpenalised model, or the reason why these rows cannot give them. */
export async function infer<L extends Label>(
  model: Model<L>,
  { X, y, threads }: { X: ExamplesLike; y: Labels<L>; threads?: number },
  categories: readonly (readonly number[])[],
): Promise<Inference | string> {
  const set = trainingSet(X, y, { threads }, "explainLogistic");
  if (set.X.columns !== model.inputs)
    throw new RangeError(
      `explainLogistic: the model takes ${model.inputs} columns, but X has ${set.X.columns}.`,
    );
  const weights = (model.inputs + 1) * (model.kind === "softmax" ? model.classes.length - 1 : 1);
  if (weights > MOST_WEIGHTS)
    return `they are worked out for up to ${MOST_WEIGHTS} weights, and it has ${weights}`;
  const mismatch =
    "the model is not the plain maximum-likelihood fit of these rows. Give the rows that it was trained on, with no weights";
  if (JSON.stringify(set.classes) !== JSON.stringify(model.classes)) return mismatch;

  const omitted = await chooseReferences(set, categories, threads);
  const parts: Likelihood[] = [];
  for (const part of model.kind === "ova" ? set.classes.map((_, k) => againstRest(set, k)) : [set])
    parts.push(await maximiseLikelihood(part, omitted, threads));
  const cost = parts.reduce((sum, part) => sum + part.cost, 0);
  const isSame =
    Math.abs((await meanLoss(model, set, threads)) - cost) <= SAME_COST.share * cost + SAME_COST.least;
  return isSame
    ? { omitted, cost, aliased: parts[0].aliased, estimates: parts.flatMap(({ estimates }) => estimates) }
    : mismatch;
}

/** Each category's first level that has rows of every class. Against one that lacks some, no level has a finite weight. */
function chooseReferences(
  set: TrainingSet,
  categories: readonly (readonly number[])[],
  threads?: number,
): Promise<number[]> {
  return withEngine({ engine: "simd", dtype: "float64", threads }, (e) => {
    const Y = e.matrix(oneHot(set, set.classes.length).Y);
    const counts = e.read(e.matmul(e.examples(set.X), Y, { transposeA: true }));
    return categories.map((levels) => levels.find((j) => !counts.row(j).includes(0)) ?? levels[0]);
  });
}

const againstRest = (set: TrainingSet, k: number): TrainingSet => ({
  ...set,
  classes: [0, 1],
  labels: set.labels.map((label) => Number(label === k)),
});

function meanLoss(model: Model, set: TrainingSet, threads?: number): Promise<number> {
  const raw = { shift: new Float64Array(model.inputs), scale: new Float64Array(model.inputs).fill(1) };
  const theta = Float64Array.from(toThetas(model)[0].data);
  return withEngine(
    { engine: "simd", dtype: "float64", threads },
    (e) => evaluate(loadProblem(e, set, raw, { kind: model.kind as LogisticKind, lambda: 0 }), theta).cost,
  );
}
