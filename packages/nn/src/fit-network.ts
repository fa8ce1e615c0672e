import { Model, stratifiedSplit, trainingSet, type Fit, type Label, type Labels } from "@tenfold/classifier";
import { foldScaling, noteFarColumns, withoutWeightless } from "@tenfold/classifier/internal";
import { Random, withEngine, type ExamplesLike } from "@tenfold/tensor-core";
import { withTargets } from "./network-data.js";
import { resolveOptions, type NetworkOptions } from "./options.js";
import {
  COURSE_RANGE,
  fillUniform,
  initialParameters,
  parameterCount,
  unroll,
  type Sizes,
} from "./parameters.js";
import { chooseScaling } from "./scaling.js";
import { trainAdam } from "./train-adam.js";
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
  const settings = resolveOptions(options, set.X.rows);
  const { activation, output, solver, lambda, maxIterations, earlyStopping } = settings;
  const sizes = [set.X.columns, ...settings.hidden, classes.length];
  const count = parameterCount(sizes);
  if (count > MAX_PARAMETERS) {
    throw new RangeError(
      `fitNetwork: a ${sizes.join("-")} network has ${count} parameters, and the limit is ${MAX_PARAMETERS}.`,
    );
  }

  const scaling = chooseScaling(set);
  const random = new Random(seed);
  const asInCourse = solver === "fmincg" && activation === "sigmoid";
  const start = asInCourse
    ? fillUniform(new Float64Array(count), COURSE_RANGE, random)
    : initialParameters(sizes, activation, random);
  const split = earlyStopping && stratifiedSplit(set.labels, { testFraction: earlyStopping.fraction, seed });
  const toModel = (parameters: Float64Array): Model<L> => {
    const [first, ...upper] = unroll(parameters, sizes);
    const layers = [foldScaling(first, scaling), ...upper];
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
    const data = withTargets(engine, engine.examples(set.X, scaling), set, classes.length);
    const train = solver === "adam" ? trainAdam : trainFullBatch;
    const { parameters, ...result } = await train({
      objective: { engine, sizes, activation, output, lambda, data },
      settings,
      start,
      random,
      split,
      signal,
      report,
    });
    const model = noteFarColumns(toModel(parameters), set);
    const seconds = (performance.now() - started) / 1000;
    return { model, ...result, costs, iterations: costs.length, lambda, engine: engine.name, seconds };
  });
}

function shortSideOfLargestLayer(sizes: Sizes): number {
  const layers = sizes.slice(1).map((units, l) => [sizes[l], units]);
  return Math.min(...layers.reduce((a, b) => (b[0] * b[1] > a[0] * a[1] ? b : a)));
}
