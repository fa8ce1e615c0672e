import { scaleLayer, withOutputPerClass } from "./equivalent.js";
import type { Model } from "./model.js";

/** TensorFlow.js's `ModelArtifacts`: `tf.loadLayersModel(tf.io.fromMemory(artifacts))` opens it. */
export interface LayersArtifacts {
  readonly format: "layers-model";
  readonly modelTopology: object;
  readonly weightSpecs: { name: string; shape: number[]; dtype: "float32" }[];
  readonly weightData: ArrayBuffer;
  /** The model's `classes` and `input`. */
  readonly userDefinedMetadata: Record<string, object>;
}

/** A TensorFlow.js layers model whose outputs are the model's `probabilities`, in float32. */
export function toTfjsLayers(model: Model): LayersArtifacts {
  const layers = [...withOutputPerClass(model).layers];
  const last = layers.length - 1;
  // Sigmoids that are scaled to sum to 1 are the softmax of ln σ(z), and ln σ(z) = −softplus(−z).
  const isSigmoid = model.output === "sigmoid";
  if (isSigmoid) layers[last] = scaleLayer(layers[last], -1);
  const normalise = [
    { class_name: "Rescaling", config: { name: "log_sigmoid", scale: -1, offset: 0 } },
    { class_name: "Activation", config: { name: "probabilities", activation: "softmax" } },
  ];

  const dense = layers.map(({ bias }, l) => ({
    class_name: "Dense",
    config: {
      name: `dense_${l + 1}`,
      units: bias.rows,
      activation: l < last ? model.activation : isSigmoid ? "softplus" : "softmax",
      ...(l === 0 && { batch_input_shape: [null, model.inputs], dtype: "float32" }),
    },
  }));
  const tensors = layers.flatMap(({ weights, bias }, l) => [
    { name: `dense_${l + 1}/kernel`, ...weights },
    { name: `dense_${l + 1}/bias`, ...bias },
  ]);
  const values = new Float32Array(tensors.reduce((size, { data }) => size + data.length, 0));
  let filled = 0;
  for (const { data } of tensors) {
    values.set(data, filled);
    filled += data.length;
  }
  if (!values.every(Number.isFinite))
    throw new RangeError("toTfjsLayers: a weight is too large for float32.");

  return {
    format: "layers-model",
    modelTopology: {
      class_name: "Sequential",
      config: { name: "tenfold", layers: isSigmoid ? [...dense, ...normalise] : dense },
    },
    weightSpecs: tensors.map(({ name, shape }) => ({ name, shape: [...shape], dtype: "float32" })),
    weightData: values.buffer,
    userDefinedMetadata: { classes: model.classes, input: model.input },
  };
}
