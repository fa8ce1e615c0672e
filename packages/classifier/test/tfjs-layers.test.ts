import { classify, loadModel, saveModel, toTfjsLayers } from "@tenfold/classifier";
import { fitLogistic } from "@tenfold/logreg";
import * as tf from "@tensorflow/tfjs";
import { describe, expect, it } from "vitest";
import { clouds } from "./contract.js";
import { MODELS, randomRows } from "./models.js";

tf.enableProdMode();

it.each(Object.entries(MODELS))("TensorFlow.js gives a %s model's probabilities", async (_, model) => {
  const X = randomRows(20, 4);
  const layers = await tf.loadLayersModel(tf.io.fromMemory(toTfjsLayers(model)));
  expect(layers.predict(tf.tensor(X)).dataSync()).toBeNear(model.probabilities(X), 1e-5);
  expect(layers.getUserDefinedMetadata().classes).toEqual(model.classes);
});

describe("on columns that are far from 0", () => {
  const { X: points, y } = clouds([0, 1], 100, 1, 1.5);
  const fitTo = async (place) => {
    const X = points.map(place);
    const { model } = await fitLogistic(X, y);
    return { X, model: loadModel(saveModel(model)) };
  };
  const run = async (artifacts, X) => {
    const layers = await tf.loadLayersModel(tf.io.fromMemory(artifacts));
    const centres = layers.getUserDefinedMetadata().centres;
    return layers.predict(tf.tensor(X.map((row) => row.map((x, j) => x - (centres?.[j] ?? 0))))).dataSync();
  };

  it("order numbers go in as they are", async () => {
    const { X, model } = await fitTo(([a, b]) => [b, 9e6 + Math.round(20 * a)]);
    expect(await run(toTfjsLayers(model), X)).toBeNear(model.probabilities(X), 1e-5);
  });

  it("timestamps are refused, unless the caller centres them", async () => {
    const { X, model } = await fitTo(([a, b]) => [b, 1.7e9 + Math.round(100 * a)]);
    expect(() => toTfjsLayers(model)).toThrow(/input 2 has more digits.*centre option/);
    expect(await run(toTfjsLayers(model, { centre: true }), X)).toBeNear(model.probabilities(X), 1e-5);
    // Models of earlier releases have no note of their far columns.
    expect(() => toTfjsLayers(model.with({ farColumns: [] }))).toThrow("float32 would change");
  });

  it("a short time between two timestamps is refused, and classified in float64", async () => {
    const { X, model } = await fitTo(([a, b]) => [1.7e9 + 1e8 * b, 1.7e9 + 1e8 * b + 10 * a]);
    expect(() => toTfjsLayers(model, { centre: true })).toThrow("Train again");
    expect(await classify(model, X, { engine: "tfjs" })).toMatchObject({
      engine: "simd",
      predictions: model.predict(X),
    });
  });

  it("a few huge values are no obstacle", async () => {
    const { X, model } = await fitTo(([a, b], i) => [i === 3 ? 999_999_999 : a, b]);
    expect(await run(toTfjsLayers(model), X)).toBeNear(model.probabilities(X), 1e-5);
  });
});
