import { toTfjsLayers } from "@tenfold/classifier";
import * as tf from "@tensorflow/tfjs";
import { expect, it } from "vitest";
import { MODELS, randomRows } from "./models.js";

tf.enableProdMode();

it.each(Object.entries(MODELS))("TensorFlow.js gives a %s model's probabilities", async (_, model) => {
  const X = randomRows(20, 4);
  const layers = await tf.loadLayersModel(tf.io.fromMemory(toTfjsLayers(model)));
  expect(layers.predict(tf.tensor(X)).dataSync()).toBeNear(model.probabilities(X), 1e-5);
  expect(layers.getUserDefinedMetadata().classes).toEqual(model.classes);
});
