import { crossValidate, evaluate, stratifiedFolds, type Label } from "@tenfold/classifier";
import type { Tensor } from "@tenfold/tensor-core";
import { existsSync } from "node:fs";
import { checkOutput } from "../check-output.js";
import { abortOnCtrlC, EXIT, UsageError } from "../exit.js";
import { loadData } from "../load.js";
import { MODEL } from "../model-kinds.js";
import { printJson } from "../terminal/output.js";
import { printTraining, trainingJson, type Score, type Training } from "../train/report.js";
import { saveFit } from "../train/save-fit.js";
import { fitterFor, type Settings } from "../train/settings.js";
import { watchFit } from "../train/watch-fit.js";

interface Options extends Settings {
  readonly label?: string;
  readonly ignore?: string[];
  readonly test?: string;
  readonly testLabel?: string;
  readonly cv?: number;
  readonly out?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

interface Examples {
  readonly X: Tensor;
  readonly y: readonly Label[];
}

export async function run(source: string, options: Options): Promise<void> {
  const { out, force, label, cv: folds } = options;
  if (out !== undefined) {
    if (/\.(mat|json)$/i.test(out))
      throw new UsageError(
        "--out takes a .safetensors file. `tenfold export` makes a .mat or a .json of it.",
      );
    await checkOutput(out, MODEL, { force, inputs: [source, options.test, label, options.testLabel] });
  }
  const fitter = await fitterFor(options);
  const data = await loadData(source, { label, ignore: options.ignore });
  const { X, y, input } = data;
  // The folds and the test data are tried first, so that a fault in them costs no training.
  if (folds !== undefined) stratifiedFolds(y, { folds });
  let test: Examples | undefined;
  if (options.test !== undefined) {
    // A column's name serves both files. A file of labels does not.
    const testLabel = options.testLabel ?? (label !== undefined && existsSync(label) ? undefined : label);
    const model = { input, inputs: X.columns, classes: [...new Set(y)] };
    test = await loadData(options.test, { model, label: testLabel });
  }

  const signal = abortOnCtrlC();
  const fit = await watchFit("Training", (onProgress) => fitter(X, y, { signal, onProgress }));
  const model = fit.model.with({ input });
  const hasFailed = fit.status === "not-finite";
  const savedTo = out === undefined ? undefined : await saveFit({ ...fit, model }, out);

  const score = async (examples: Examples): Promise<Score> => {
    const { accuracy, logLoss } = await evaluate(model, examples.X, examples.y, options);
    return { accuracy, logLoss, rows: examples.X.rows };
  };
  let cv: Training["cv"];
  if (folds !== undefined && !signal.aborted && !hasFailed) {
    cv = await crossValidate<Label>(
      (X, y, { index }) =>
        watchFit(`Fold ${index + 1} of ${folds}`, (onProgress) => fitter(X, y, { signal, onProgress })),
      X,
      y,
      { ...options, folds, signal },
    ).catch((error) => {
      if (!signal.aborted) throw error;
      return undefined;
    });
  }
  const training = {
    fit,
    train: await score(data),
    test: test && { ...(await score(test)), isTrainingData: haveSameRows(test.X, X) },
    cv,
    out,
    savedTo,
  };
  if (options.json) printJson(trainingJson(training));
  else printTraining(training, options.epochs === undefined ? "iteration" : "epoch");
  if (hasFailed) process.exitCode = EXIT.failed;
}

function haveSameRows(A: Tensor, B: Tensor): boolean {
  return A.rows === B.rows && A.data.every((value, i) => value === B.data[i]);
}
