// A layer on scaled columns (x − shift)·scale is also a layer on the raw columns x.
import { Tensor, type ColumnScaling } from "@tenfold/tensor-core";
import type { Layer } from "./layers.js";

/** The layer for raw columns, given the one for scaled columns. */
export function foldScaling(layer: Layer, { shift, scale }: ColumnScaling): Layer {
  const [W, b] = [layer.weights.data.slice(), layer.bias.data.slice()];
  for (let j = 0, at = 0; j < scale.length; j++) {
    for (let k = 0; k < b.length; k++) b[k] -= shift[j] * (W[at++] *= scale[j]);
  }
  return { weights: new Tensor(W, layer.weights.shape), bias: new Tensor(b) };
}

/** The way back. A column of scale 0 is taken to be at its shift. */
export function unfoldScaling(layer: Layer, { shift, scale }: ColumnScaling): Layer {
  const [W, b] = [layer.weights.data.slice(), layer.bias.data.slice()];
  for (let j = 0, at = 0; j < scale.length; j++) {
    for (let k = 0; k < b.length; k++, at++) {
      b[k] += shift[j] * W[at];
      W[at] = scale[j] === 0 ? 0 : W[at] / scale[j];
    }
  }
  return { weights: new Tensor(W, layer.weights.shape), bias: new Tensor(b) };
}
