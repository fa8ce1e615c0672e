import { Model, stratifiedFolds, stratifiedSplit, trainingSet } from "@tenfold/classifier";
import type { Fit, Label, Labels, Split } from "@tenfold/classifier";
import { foldScaling, noteFarColumns, withoutWeightless } from "@tenfold/classifier/internal";
import { Random, withEngine, type ExamplesLike } from "@tenfold/tensor-core";
import { embed } from "./embedding.js";
import { withTargets } from "./network-data.js";
import { resolveOptions, type NetworkOptions, type Settings } from "./options.js";
import {
  COURSE_RANGE,
  fillUniform,
  initialParameters,
  parameterCount,
  unroll,
  widened,
  type Sizes,
} from "./parameters.js";
import { chooseScaling } from "./scaling.js";
import { tableSettings, takesTableSettings } from "./table-settings.js";
import { trainAdam } from "./train-adam.js";
import { trainEnsemble } from "./train-ensemble.js";
import { trainFullBatch } from "./train-full-batch.js";

const MAX_PARAMETERS = 50_000_000;

/** Fits a network of dense layers to the rows of X, which need no scaling, and their labels. */
export async function fitNetwork<L extends Label = number>(
  X: ExamplesLike,
  y: Labels<L>,
  options: NetworkOptions<L> = {},
): Promise<Fit<L>> {
  const started = performance.now();
  const set = withoutWeightless(trainingSet(X, y, options, "fitNetwork"), options);
  const { classes } = set;
  const { seed, signal, threads } = options;
  const isTable = takesTableSettings(set, options);
  const embedding = isTable ? embed(set.X, threads) : undefined;
  const features = embedding?.X ?? set.X;
  const settings = isTable ? tableSettings(features) : resolveOptions(options, features.rows);
  const { activation, output, solver, lambda, maxIterations, ensemble } = settings;
  const sizes = [features.columns, ...settings.hidden, classes.length];
  const modelSizes = widened(sizes, ensemble?.networks ?? 1);
  const count = parameterCount(modelSizes);
  if (count > MAX_PARAMETERS) {
    throw new RangeError(
      `fitNetwork: a ${modelSizes.join("-")} network has ${count} parameters, and the limit is ${MAX_PARAMETERS}.`,
    );
  }

  const scaling = embedding?.scaling ?? chooseScaling(set);
  const random = new Random(seed);
  const asInCourse = solver === "fmincg" && activation === "sigmoid";
  const start = (): Float64Array =>
    asInCourse
      ? fillUniform(new Float64Array(count), COURSE_RANGE, random)
      : initialParameters(sizes, activation, random);
  const splits = heldOutRows(set.labels, settings, seed);
  const toModel = (parameters: Float64Array): Model<L> => {
    const [first, ...upper] = unroll(parameters, modelSizes);
    const unscaled = foldScaling(first, scaling);
    const layers = [...(embedding?.onColumns(unscaled) ?? [unscaled]), ...upper];
    return new Model({ kind: "mlp", classes, layers, activation, output });
  };
  const costs: number[] = [];
  const report = (cost: number, parameters: Float64Array): void => {
    costs.push(cost);
    options.onProgress?.({ iteration: costs.length, maxIterations, cost, model: () => toModel(parameters) });
  };

  const productSide = Math.min(
    solver === "adam" ? settings.batch : Infinity,
    set.X.rows,
    shortSideOfLargestLayer(sizes),
  );
  const dtype = solver === "fmincg" ? "float64" : "float32";
  return withEngine({ engine: options.engine, threads, dtype, productSide }, async (engine) => {
    const data = withTargets(engine, engine.examples(features, scaling), set, classes.length);
    const train = ensemble ? trainEnsemble : solver === "adam" ? trainAdam : trainFullBatch;
    const { parameters, ...result } = await train({
      objective: { engine, sizes, activation, output, lambda, data },
      settings,
      start,
      random,
      splits,
      signal,
      report,
    });
    const model = noteFarColumns(toModel(parameters), set);
    const seconds = (performance.now() - started) / 1000;
    return { model, ...result, costs, iterations: costs.length, lambda, engine: engine.name, seconds };
  });
}

function heldOutRows(labels: Int32Array, { ensemble, earlyStopping }: Settings, seed?: number): Split[] {
  if (ensemble) return stratifiedFolds(labels, { folds: ensemble.folds, seed }).slice(0, ensemble.networks);
  return earlyStopping ? [stratifiedSplit(labels, { testFraction: earlyStopping.fraction, seed })] : [];
}

function shortSideOfLargestLayer(sizes: Sizes): number {
  const layers = sizes.slice(1).map((units, l) => [sizes[l], units]);
  return Math.min(...layers.reduce((a, b) => (b[0] * b[1] > a[0] * a[1] ? b : a)));
}
