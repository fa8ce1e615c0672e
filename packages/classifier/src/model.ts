import { Tensor, withSimd, type Activation, type Output, type TensorLike } from "@tenfold/tensor-core";
import type { Examples, ExamplesLike } from "@tenfold/tensor-core";
import { checkedExamples, forEachBlock, type Block } from "./forward.js";
import { classesOf, quote, toLabels, type Label } from "./labels.js";
import { checkedFarColumns, checkedLayers, type FarColumn, type Layer } from "./layers.js";
import { checkedInput, type ModelInput } from "./model-input.js";
import { writePredictions, writeProbabilities } from "./scores.js";

const CHOICES = {
  kind: ["binary", "ova", "softmax", "mlp"],
  activation: ["sigmoid", "tanh", "relu"],
  output: ["sigmoid", "softmax"],
} as const;

export type ModelKind = (typeof CHOICES.kind)[number];

export interface ModelParts<L extends Label = Label> {
  readonly kind: ModelKind;
  /** One for each output, or two for a single sigmoid output, which is then P(classes[1]). */
  readonly classes: readonly L[];
  readonly layers: readonly Layer<TensorLike>[];
  /** Of the hidden units. Default: `"sigmoid"`. */
  readonly activation?: Activation;
  readonly output: Output;
  readonly input?: ModelInput;
  /** Fits note these, for the export to float32. */
  readonly farColumns?: readonly FarColumn[];
  /** With two classes, the second is predicted from this probability up. By default the more probable one is. */
  readonly threshold?: number;
  /** The λ of a logistic fit, which says whether its weights can have p-values. */
  readonly lambda?: number;
}

export interface PredictOptions {
  /** Default: one for each core. */
  readonly threads?: number;
}

/** Any trained classifier: logistic regression is the case of one layer. It never changes, and predicts in float64. */
export class Model<L extends Label = Label> {
  readonly kind: ModelKind;
  readonly classes: readonly L[];
  readonly layers: readonly Layer[];
  readonly activation: Activation;
  readonly output: Output;
  readonly input: ModelInput;
  readonly farColumns: readonly FarColumn[];
  readonly threshold?: number;
  readonly lambda?: number;
  /** The number of columns that X must have. */
  readonly inputs: number;

  constructor({
    kind,
    classes,
    layers,
    activation = "sigmoid",
    output,
    input = {},
    farColumns = [],
    threshold,
    lambda,
  }: ModelParts<L>) {
    this.kind = oneOf("kind", kind);
    this.activation = oneOf("activation", activation);
    this.output = oneOf("output", output);
    this.layers = checkedLayers(layers);
    this.inputs = this.layers[0].weights.rows;
    this.input = checkedInput(input, this.inputs);
    this.farColumns = checkedFarColumns(farColumns, this.inputs);
    this.classes = Object.freeze(Array.from(toLabels<L>(classes, "Model: classes")));

    const outputs = this.layers[layers.length - 1].bias.rows;
    if (classes.length < 2 || classes.length !== (outputs === 1 && output === "sigmoid" ? 2 : outputs)) {
      throw new RangeError(`Model: ${outputs} ${output} outputs cannot serve ${classes.length} classes.`);
    }
    if (classesOf(classes).length !== classes.length) throw new RangeError("Model: classes repeats a label.");
    this.threshold = checkedThreshold(threshold, classes.length);
    this.lambda = lambda;
    Object.freeze(this);
  }

  /** The class of each row of X: the most probable, unless there is a `threshold`. */
  predict(X: ExamplesLike, options?: PredictOptions): L[] {
    const examples = checkedExamples(this, X, "predict");
    const predictions = new Array<L>(examples.rows);
    this.score(examples, "predict", options, ({ engine, Z, start }) =>
      writePredictions(engine, Z, this, predictions, start),
    );
    return predictions;
  }

  /** A row for each row of X, and a column for each of `classes`. Every row sums to 1. */
  probabilities(X: ExamplesLike, options?: PredictOptions): Tensor<Float64Array> {
    const examples = checkedExamples(this, X, "probabilities");
    const P = Tensor.zeros([examples.rows, this.classes.length]);
    this.score(examples, "probabilities", options, ({ engine, Z, start }) =>
      writeProbabilities(
        engine,
        Z,
        this.output,
        P.data.subarray(start * P.columns, (start + Z.rows) * P.columns),
      ),
    );
    return P;
  }

  /** A copy with some parts replaced. */
  with(parts: Partial<ModelParts<L>>): Model<L> {
    return new Model({ ...this, ...parts });
  }

  private score(
    X: Examples,
    name: string,
    options: PredictOptions | undefined,
    visit: (block: Block) => void,
  ): void {
    withSimd({ threads: options?.threads, dtype: "float64" }, (engine) =>
      forEachBlock(engine, this, X, name, visit),
    );
  }
}

function checkedThreshold(threshold: number | undefined, classes: number): number | undefined {
  if (threshold === undefined) return undefined;
  if (!(typeof threshold === "number" && threshold >= 0 && threshold <= 1))
    throw new RangeError(`Model: threshold must be a probability, from 0 to 1, but is ${quote(threshold)}.`);
  if (classes !== 2) throw new RangeError(`Model: a threshold is for two classes, but there are ${classes}.`);
  return threshold;
}

function oneOf<Choice extends string>(part: keyof typeof CHOICES, value: Choice): Choice {
  const choices: readonly string[] = CHOICES[part];
  if (choices.includes(value)) return value;
  throw new RangeError(`Model: ${part} must be one of ${choices.join(", ")}, but is ${quote(value)}.`);
}
