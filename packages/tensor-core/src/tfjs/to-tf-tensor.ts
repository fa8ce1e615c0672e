import type { TfTensorLike } from "../read-input.js";
import { toTensor, type TensorLike } from "../to-tensor.js";
import { loadTf } from "./load.js";

/** Part of `tf.Tensor`'s type. Naming the whole would have every user's compiler check TensorFlow.js's declarations. */
export interface TfTensor extends TfTensorLike {
  data(): Promise<ArrayLike<number>>;
  arraySync(): unknown;
  print(): void;
  dispose(): void;
}

/**
 * A float32 `tf.Tensor` holding a copy of the values. It is the caller's to dispose of. Its type is the one that you
 * assign or pass it to. The same function in `@tenfold/tensor-core/tfjs` is always typed as `tf.Tensor`.
 */
export async function toTfTensor<Result extends TfTensor = TfTensor>(values: TensorLike): Promise<Result> {
  const { data, shape } = toTensor(values, "toTfTensor: the input");
  const tensor: TfTensor = (await loadTf()).tensor(new Float32Array(data), [...shape]);
  return tensor as Result;
}
