import {
  assertFinite,
  columnStatistics,
  toMatrix,
  type ColumnStatistics,
  type EngineOptions,
  type Tensor,
  type TensorLike,
} from "@tenfold/tensor-core";
import {
  assertOneLabelPerRow,
  classesOf,
  classIndices,
  quote,
  toLabels,
  type Label,
  type Labels,
} from "./labels.js";
import { rowWeights, type WeightOptions } from "./row-weights.js";

const MAX_CLASSES = 1000;

/** Fractional labels with more distinct values than this are measurements, not classes. */
const MAX_FRACTIONAL_CLASSES = 20;

export interface TrainingSet<L extends Label = Label> {
  readonly X: Tensor;
  /** In ascending order. */
  readonly classes: L[];
  /** Each row's index into `classes`. */
  readonly labels: Int32Array;
  /** Each row's sample weight times its class's weight. Absent where neither was given. */
  readonly weights?: Float64Array;
  readonly statistics: ColumnStatistics;
}

/** Checks everything that a fit is given, before any training. `name` opens each error. */
export function trainingSet<L extends Label = number>(
  examples: TensorLike,
  y: Labels<L>,
  options: WeightOptions & EngineOptions = {},
  name = "trainingSet",
): TrainingSet<L> {
  const X = toMatrix(examples, `${name}: X`);
  if (X.data.length === 0) throw new RangeError(`${name}: X is empty (${X.rows}×${X.columns}).`);
  const given = toLabels(y, `${name}: y`);
  assertOneLabelPerRow(name, X.rows, given.length);
  const classes = classesOf(given);
  checkClasses(classes, name);
  const labels = classIndices(given, classes);
  const weights = rowWeights(labels, classes, options, name);
  const statistics = columnStatistics(X, options);
  if (!statistics.mean.every(Number.isFinite)) assertFinite(X, `${name}: X`);
  return { X, classes, labels, weights, statistics };
}

function checkClasses(classes: readonly Label[], name: string): void {
  if (classes.length === 1) {
    throw new RangeError(
      `${name}: y has one class only (${quote(classes[0])}), and a classifier needs two or more.`,
    );
  }
  const fraction = classes.find((label) => typeof label === "number" && !Number.isInteger(label));
  if (fraction !== undefined && classes.length > MAX_FRACTIONAL_CLASSES) {
    throw new RangeError(
      `${name}: y has ${classes.length} distinct values, such as ${fraction}. These are measurements, not classes.`,
    );
  }
  if (classes.length > MAX_CLASSES) {
    throw new RangeError(`${name}: y has ${classes.length} classes, and the limit is ${MAX_CLASSES}.`);
  }
}
