import type { Tensor as TfTensor } from "@tensorflow/tfjs-core";
import { toTensor, type TensorLike } from "../to-tensor.js";
import { loadTf } from "./load.js";

/** A float32 `tf.Tensor` holding a copy of the values. It is the caller's to dispose of. */
export async function toTfTensor(values: TensorLike): Promise<TfTensor> {
  const { data, shape } = toTensor(values, "toTfTensor: the input");
  return (await loadTf()).tensor(new Float32Array(data), [...shape]);
}
