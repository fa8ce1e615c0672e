import {
  columnStatistics,
  toExamples,
  type ColumnStatistics,
  type EngineOptions,
  type Examples,
  type ExamplesLike,
} from "@tenfold/tensor-core";
import { assertFiniteExamples } from "@tenfold/tensor-core/internal";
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
  readonly X: Examples;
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
  examples: ExamplesLike,
  y: Labels<L>,
  options: WeightOptions & EngineOptions = {},
  name = "trainingSet",
): TrainingSet<L> {
  const X = toExamples(examples, `${name}: X`);
  if (X.rows * X.columns === 0) throw new RangeError(`${name}: X is empty (${X.rows}×${X.columns}).`);
  const given = toLabels(y, `${name}: y`);
  assertOneLabelPerRow(name, X.rows, given.length);
  const classes = classesOf(given);
  checkClasses(classes, name);
  const labels = classIndices(given, classes);
  const weights = rowWeights(labels, classes, options, name);
  const statistics = columnStatistics(X, options);
  if (!statistics.mean.every(Number.isFinite)) assertFiniteExamples(X, `${name}: X`);
  return { X, classes, labels, weights, statistics };
}

/** Without the rows of weight 0, whose values would otherwise steer the columns' scaling. */
export function withoutWeightless<L extends Label>(
  set: TrainingSet<L>,
  options: EngineOptions,
): TrainingSet<L> {
  const { labels, weights } = set;
  if (!weights?.includes(0)) return set;
  const kept = selectSet(
    set,
    labels.map((_, i) => i).filter((i) => weights[i] > 0),
  );
  return { ...kept, statistics: columnStatistics(kept.X, options) };
}

/** Some of a set's rows, which `X` may give in another form. The statistics stay those of the whole. */
export function selectSet<L extends Label>(
  set: TrainingSet<L>,
  rows: Int32Array,
  X = set.X.selectRows(rows),
): TrainingSet<L> {
  const { labels, weights } = set;
  return {
    ...set,
    X,
    labels: rows.map((row) => labels[row]),
    weights: weights && Float64Array.from(rows, (row) => weights[row]),
  };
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
