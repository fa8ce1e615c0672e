// The files that `train` and `export` write.
import { isSafetensors } from "@tenfold/classifier";
import { holdsOnlyWeights, readBytes } from "@tenfold/loader/internal";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Kind } from "./check-output.js";

/** By its opening alone, so that a damaged model can be replaced too. */
export const MODEL: Kind = {
  name: "a Tenfold model",
  async matches(path) {
    const opening = await buffer(createReadStream(path, { end: 1023 }));
    return isSafetensors(opening) && opening.includes('"format":"tenfold"');
  },
};

/** It opens with its version, and then the name of what wrote it. */
export const ONNX_MODEL: Kind = {
  name: "an ONNX model from Tenfold",
  matches: async (path) =>
    (await buffer(createReadStream(path, { start: 2, end: 10 }))).toString() === "\x12\x07tenfold",
};

export const MAT_WEIGHTS: Kind = {
  name: "a .mat file of weights alone",
  async matches(path) {
    const { readMat } = await import("@tenfold/matfile");
    return holdsOnlyWeights(await readMat(await readBytes(path)));
  },
};

export const TFJS_MODEL: Kind = {
  name: "a TensorFlow.js model from Tenfold",
  matches: async (path) => JSON.parse(await readFile(path, "utf8")).modelTopology.config.name === "tenfold",
};

/** Bare numbers have no signature, so they are known by the model beside them. */
export const tfjsWeightsOf = (model: string): Kind => ({
  name: `the weights of ${model}`,
  matches: () => TFJS_MODEL.matches(model),
});
