import { loadModel, saveModel } from "@tenfold/classifier";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MODELS } from "./models.js";

const saved = saveModel(MODELS.binary);
const edited = (from, to) => Buffer.from(Buffer.from(saved).toString("latin1").replace(from, to), "latin1");

describe("the model file", () => {
  it.each(Object.entries(MODELS))("keeps a %s model whole", (_, model) => {
    expect(loadModel(saveModel(model))).toEqual(model);
  });

  it("keeps any text, and whatever a program adds to the input", () => {
    const model = MODELS.ova.with({ classes: ["1", 'é"\n', "😀"], input: { names: ["größe"] } });
    const offset = Buffer.concat([Buffer.of(0), saveModel(model)]).subarray(1);
    expect(loadModel(offset)).toEqual(model);
  });

  it("opens a file of version 1", () => {
    const model = loadModel(readFileSync(new URL("fixtures/version-1.safetensors", import.meta.url)));
    expect(model).toMatchObject({
      kind: "mlp",
      classes: ["cat", "dög"],
      activation: "relu",
      output: "sigmoid",
    });
    expect(model.input).toEqual({ image: { width: 2, height: 1, order: "rows" } });
    // The hidden units are relu([1 2]·[1 −2; 3 −4] + [0.5 1]) = [7.5 0], and the score is 7.5·0.2 − 0.5 = 1.
    expect(model.probabilities([[1, 2]])).toBeNear([1 / (1 + Math.E), 1 / (1 + 1 / Math.E)], 1e-15);
  });

  it("refuses a change to any byte", () => {
    for (let i = 0; i < saved.length; i++) {
      expect(() => loadModel(saved.with(i, saved[i] ^ 1)), `byte ${i}`).toThrow(
        /is damaged|not a Tenfold model|needs a later release/,
      );
    }
  });

  it("refuses a file that is cut short or runs on", () => {
    for (let length = 9; length < saved.length; length++) {
      expect(() => loadModel(saved.subarray(0, length))).toThrow("is damaged: it ends inside");
    }
    expect(() => loadModel(Buffer.concat([saved, Buffer.of(0, 0)]))).toThrow("2 bytes follow");
  });

  it("says when a file is something else, or from a later release", () => {
    expect(() => loadModel(new Uint8Array(), "a.csv")).toThrow("a.csv is not a Tenfold model.");
    expect(() => loadModel(edited("tenfold", "pytorch"))).toThrow("not a Tenfold model");
    expect(() => loadModel(edited('"version":"2"', '"version":"3"'))).toThrow("needs a later release");
  });
});
