import { scaleLayer, withOutputPerClass } from "./equivalent.js";
import { centred, float32Error, HARMLESS_ERROR, roundingOf } from "./far-columns.js";
import type { Model } from "./model.js";

/** TensorFlow.js's `ModelArtifacts`: `tf.loadLayersModel(tf.io.fromMemory(artifacts))` opens it. */
export interface LayersArtifacts {
  readonly format: "layers-model";
  readonly modelTopology: object;
  readonly weightSpecs: { name: string; shape: number[]; dtype: "float32" }[];
  readonly weightData: ArrayBuffer;
  /** The model's `classes`, `input` and any `threshold`, and with `centre` the `centres` to subtract. */
  readonly userDefinedMetadata: Record<string, object | number>;
}

/**
 * A TensorFlow.js layers model whose outputs are the model's `probabilities`, in float32. It is refused if float32
 * would change them. With `centre`, it takes each row less `centres`, which the caller subtracts in float64.
 */
export function toTfjsLayers(model: Model, { centre = false } = {}): LayersArtifacts {
  const narrow = centred(model, centre ? undefined : Math.fround);
  if (
    !(float32Error(narrow.model, (far) => (centre ? 0 : roundingOf(model.farColumns[far]))) <= HARMLESS_ERROR)
  )
    throw new RangeError(refusal(model, float32Error(narrow.model) <= HARMLESS_ERROR));
  const centres = narrow.scaling.shift;
  // Whole numbers arrive unharmed, and can be centred inside. This layer gives (x − mean)/√variance.
  const centresInside = !centre && model.farColumns.length > 0;
  const centring = {
    class_name: "BatchNormalization",
    config: { name: "centre", center: false, scale: false, epsilon: 0 },
  };

  const layers = [...withOutputPerClass(narrow.model).layers];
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
    },
  }));
  const tensors = layers.flatMap(({ weights, bias }, l) => [
    { name: `dense_${l + 1}/kernel`, data: weights.data, shape: weights.shape },
    { name: `dense_${l + 1}/bias`, data: bias.data, shape: bias.shape },
  ]);
  if (centresInside) {
    const shape = [model.inputs];
    tensors.push(
      { name: "centre/moving_mean", data: centres, shape },
      { name: "centre/moving_variance", data: narrow.scaling.scale, shape },
    );
  }
  const stack = [...(centresInside ? [centring] : []), ...dense, ...(isSigmoid ? normalise : [])];
  Object.assign(stack[0].config, { batch_input_shape: [null, model.inputs], dtype: "float32" });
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
      config: { name: "tenfold", layers: stack },
    },
    weightSpecs: tensors.map(({ name, shape }) => ({ name, shape: [...shape], dtype: "float32" })),
    weightData: values.buffer,
    userDefinedMetadata: {
      classes: model.classes,
      input: model.input,
      ...(model.threshold !== undefined && { threshold: model.threshold }),
      ...(centre && { centres: [...centres] }),
    },
  };
}

function refusal({ farColumns }: Model, centringHelps: boolean): string {
  const which =
    farColumns.length > 0 ? `input ${farColumns.map(({ column }) => column + 1).join(", ")}` : "some input";
  const advice = centringHelps
    ? "Export with the centre option (--centre), and subtract the centres that it gives before predicting."
    : "Train again on values that are nearer 0, such as the time since a start or between two times.";
  return `toTfjsLayers: float32 would change the predictions, since ${which} has more digits than it keeps. ${advice}`;
}
