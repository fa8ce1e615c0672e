import { saveModel, toTfjsLayers, type Model } from "@tenfold/classifier";
import { basename, extname } from "node:path";
import { UsageError } from "../exit.js";
import { openModel } from "../models/open-model.js";
import { checkOutput, saveFile } from "../save.js";
import { print, printIndented } from "../terminal/output.js";
import { printable } from "../terminal/text.js";

type Writer = (model: Model, path: string) => Promise<void>;

const WRITERS: Record<string, Writer | undefined> = {
  async ".mat"(model, path) {
    const { modelToMat } = await import("../models/mat-weights.js");
    const { bytes, usage } = modelToMat(model);
    await saveFile(path, bytes);
    print(`Wrote ${printable(path)}. After loading it in Octave or MATLAB:`);
    printIndented(usage);
  },

  async ".json"(model, path) {
    const { weightSpecs, weightData, ...rest } = toTfjsLayers(model);
    const weightsPath = `${path.slice(0, -".json".length)}.weights.bin`;
    const weightsManifest = [{ paths: [basename(weightsPath)], weights: weightSpecs }];
    await saveFile(weightsPath, new Uint8Array(weightData));
    await saveFile(path, JSON.stringify({ ...rest, weightsManifest }));
    print(`Wrote ${printable(path)} and ${printable(weightsPath)}, for TensorFlow.js's tf.loadLayersModel.`);
    print("Its outputs are the probabilities of getUserDefinedMetadata().classes, in order.");
  },

  async ".safetensors"(model, path) {
    await saveFile(path, saveModel(model));
    print(`Wrote ${printable(path)}.`);
  },
};

export async function run(source: string, { out }: { out: string }): Promise<void> {
  const write = WRITERS[extname(out).toLowerCase()];
  if (!write) {
    throw new UsageError(
      "--out must end in .mat (Octave and MATLAB), .json (TensorFlow.js) or .safetensors (Tenfold).",
    );
  }
  checkOutput(out, [source]);
  await write(await openModel(source), out);
}
