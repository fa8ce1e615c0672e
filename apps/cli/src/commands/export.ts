import { saveModel, toTfjsLayers, type Model } from "@tenfold/classifier";
import { modelToVariables } from "@tenfold/loader";
import { toOnnx } from "@tenfold/tabular";
import { basename, extname } from "node:path";
import { checkOutput, type Guards } from "../check-output.js";
import { UsageError } from "../exit.js";
import { loadModel } from "../load.js";
import { MAT_WEIGHTS, MODEL, ONNX_MODEL, TFJS_MODEL, tfjsWeightsOf } from "../model-kinds.js";
import { saveFiles } from "../save.js";
import { print, printIndented } from "../terminal/output.js";
import { printable } from "../terminal/text.js";

interface Options {
  readonly out: string;
  readonly force?: boolean;
  readonly threshold?: number;
  readonly centre?: boolean;
}

type Writer = (model: Model, path: string, guards: Guards, options: Options) => Promise<void>;

const WRITERS: Record<string, Writer | undefined> = {
  async ".onnx"(model, path, guards) {
    await checkOutput(path, ONNX_MODEL, guards);
    await saveFiles({ [path]: await toOnnx(model) });
    print(
      `Wrote ${printable(path)}, for ONNX Runtime. Its outputs are \`probabilities\` and \`prediction\`.`,
    );
  },

  async ".mat"(model, path, guards) {
    await checkOutput(path, MAT_WEIGHTS, guards);
    const { writeMat } = await import("@tenfold/matfile");
    const variables = modelToVariables(model);
    await saveFiles({ [path]: writeMat(variables) });
    print(`Wrote ${printable(path)}. After loading it in Octave or MATLAB:`);
    printIndented(octaveLines(variables));
  },

  async ".json"(model, path, guards, { centre }) {
    const weightsPath = `${path.slice(0, -".json".length)}.weights.bin`;
    await checkOutput(path, TFJS_MODEL, guards);
    await checkOutput(weightsPath, tfjsWeightsOf(path), guards);
    const { weightSpecs, weightData, ...rest } = toTfjsLayers(model, { centre });
    const weightsManifest = [{ paths: [basename(weightsPath)], weights: weightSpecs }];
    await saveFiles({
      [path]: JSON.stringify({ ...rest, weightsManifest }),
      [weightsPath]: new Uint8Array(weightData),
    });
    print(`Wrote ${printable(path)} and ${printable(weightsPath)}, for TensorFlow.js's tf.loadLayersModel.`);
    print("Its outputs are the probabilities of getUserDefinedMetadata().classes, in order.");
    if (model.threshold !== undefined)
      print(`Predict the second class from a probability of ${model.threshold} up.`);
    if (centre) print("Subtract getUserDefinedMetadata().centres from each row, before making the tensor.");
  },

  async ".safetensors"(model, path, guards) {
    await checkOutput(path, MODEL, guards);
    await saveFiles({ [path]: saveModel(model) });
    print(`Wrote ${printable(path)}.`);
  },
};

export async function run(source: string, options: Options): Promise<void> {
  const { out, force, centre } = options;
  const write = WRITERS[extname(out).toLowerCase()];
  if (!write) {
    throw new UsageError(
      "--out must end in .onnx, .mat (Octave and MATLAB), .json (TensorFlow.js) or .safetensors (Tenfold).",
    );
  }
  if (centre && write !== WRITERS[".json"])
    throw new UsageError("--centre is for a .json. The other formats hold float64.");
  await write(await loadModel(source, options.threshold), out, { force, inputs: [source] }, options);
}

/** The lines that predict from a model's variables. */
function octaveLines(variables: Record<string, unknown>): string[] {
  const names = Object.keys(variables).filter((name) => /theta/i.test(name));
  const lines = names.map((name, l) => {
    const scores = `[ones(size(X, 1), 1) ${l === 0 ? "X" : "A"}] * ${name}'`;
    if (l === names.length - 1) return `[~, p] = max(${scores}, [], 2);`;
    return variables.activation === "relu" ? `A = max(0, ${scores});` : `A = 1 ./ (1 + exp(-${scores}));`;
  });
  if (variables.features) lines.unshift("% X needs one column for each of `features`.");
  return [...lines, "predictions = classes(p);"];
}
