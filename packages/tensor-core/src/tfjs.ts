// Importing this entry lets a bundler, and the compiler, see TensorFlow.js. It is still loaded only on first use.
// It imports its own package by name, since sharing files would split the other entries into more chunks to load.
import { toTfTensor as toAnyTfTensor, type TensorLike } from "@tenfold/tensor-core";
import { importTfWith } from "@tenfold/tensor-core/internal";
import type { Tensor } from "@tensorflow/tfjs-core";

importTfWith({
  core: () => import("@tensorflow/tfjs-core"),
  cpu: () => import("@tensorflow/tfjs-backend-cpu"),
});

/** A float32 `tf.Tensor` holding a copy of the values. It is the caller's to dispose of. */
export const toTfTensor: (values: TensorLike) => Promise<Tensor> = toAnyTfTensor;
