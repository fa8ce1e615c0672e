import { assertFinite, formatShape, Tensor, toMatrix, toVector, type TensorLike } from "@tenfold/tensor-core";

/** Scores are X·weights + bias: `weights` is inputs × outputs. */
export interface Layer<Values = Tensor<Float64Array>> {
  readonly weights: Values;
  readonly bias: Values;
}

/** A column whose values are so large, for their weights, that float32 would change the scores. */
export interface FarColumn {
  /** From 0. */
  readonly column: number;
  /** Its median, and how far from that nearly all its values lie. */
  readonly centre: number;
  readonly spread: number;
  /** Whether its values are whole numbers that float32 holds exactly. */
  readonly isWhole: boolean;
}

/** A frozen copy, checked against the model's number of inputs. */
export function checkedFarColumns(given: readonly FarColumn[], inputs: number): readonly FarColumn[] {
  for (const { column, centre, spread } of given) {
    if (!(Number.isInteger(column) && column >= 0 && column < inputs && Number.isFinite(centre + spread)))
      throw new RangeError(
        `Model: farColumns does not describe one of ${inputs} inputs in column ${column}.`,
      );
  }
  return Object.freeze(given.map((far) => Object.freeze({ ...far })));
}

function finiteCopy(tensor: Tensor, name: string): Tensor<Float64Array> {
  assertFinite(tensor, name);
  return new Tensor(new Float64Array(tensor.data), [...tensor.shape]);
}

/** Frozen float64 copies, checked to fit one another. */
export function checkedLayers(given: readonly Layer<TensorLike>[]): readonly Layer[] {
  if (given.length === 0) throw new RangeError("Model: there must be at least one layer.");
  const layers: Layer[] = [];
  for (const [l, layer] of given.entries()) {
    const name = `Model: layer ${l + 1}`;
    const weights = finiteCopy(toMatrix(layer.weights, `${name}'s weights`), `${name}'s weight matrix`);
    const bias = finiteCopy(toVector(layer.bias, `${name}'s bias`), `${name}'s bias`);
    if (weights.data.length === 0 || bias.rows !== weights.columns) {
      throw new RangeError(`${name} has ${formatShape(weights.shape)} weights and ${bias.rows} biases.`);
    }
    const arriving = layers.at(-1)?.weights.columns ?? weights.rows;
    if (weights.rows !== arriving) {
      throw new RangeError(`${name} takes ${weights.rows} inputs, but layer ${l} gives ${arriving}.`);
    }
    layers.push(Object.freeze({ weights, bias }));
  }
  return Object.freeze(layers);
}
