import {
  crossValidate,
  evaluate,
  saveModel,
  stratifiedFolds,
  type Label,
  type Model,
} from "@tenfold/classifier";
import type { Tensor } from "@tenfold/tensor-core";
import { existsSync } from "node:fs";
import { extname } from "node:path";
import { loadData, loadDataFor } from "../data/index.js";
import { abortOnCtrlC, EXIT, UsageError } from "../exit.js";
import { alignLabels, noteLoneLabels } from "../models/labels.js";
import { checkOutput, saveFile } from "../save.js";
import { printJson } from "../terminal/output.js";
import { printTraining, trainingJson, type Score, type Training } from "../train/report.js";
import { fitterFor, type Settings } from "../train/settings.js";
import { watchFit } from "../train/watch-fit.js";

interface Options extends Settings {
  readonly label?: string;
  readonly ignore?: string[];
  readonly test?: string;
  readonly testLabel?: string;
  readonly cv?: number;
  readonly out?: string;
  readonly json?: boolean;
}

interface Examples {
  readonly X: Tensor;
  readonly y: readonly Label[];
}

export async function run(source: string, options: Options): Promise<void> {
  const { out, label, cv: folds } = options;
  if (out !== undefined) {
    if (/\.mat$/i.test(out))
      throw new UsageError("--out takes a .safetensors file. `tenfold export` makes a .mat of it.");
    checkOutput(out, [source, options.test, label, options.testLabel]);
  }
  const fitter = await fitterFor(options);
  const data = await loadData(source, { label, ignore: options.ignore });
  const { X, y, input } = data;
  noteLoneLabels(y, source);
  // The folds and the test data are tried first, so that a fault in them costs no training.
  if (folds !== undefined) stratifiedFolds(y, { folds });
  let test: Examples | undefined;
  if (options.test !== undefined) {
    // A column's name serves both files. A file of labels does not.
    const testLabel = options.testLabel ?? (label !== undefined && existsSync(label) ? undefined : label);
    const loaded = await loadDataFor({ input, inputs: X.columns }, options.test, { label: testLabel });
    test = { X: loaded.X, y: alignLabels(loaded.y, [...new Set(y)], input.image, options.test) };
  }

  const signal = abortOnCtrlC();
  const fit = await watchFit("Training", (onProgress) => fitter(X, y, { signal, onProgress }));
  const model = fit.model.with({ input });
  const hasFailed = fit.status === "not-finite";
  const savedTo =
    out === undefined || hasFailed ? undefined : await save(model, out, fit.status === "cancelled");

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
    savedTo,
  };
  if (options.json) printJson(trainingJson(training));
  else printTraining(training, options.epochs === undefined ? "iteration" : "epoch");
  if (hasFailed) process.exitCode = EXIT.failed;
}

/** A model that was stopped half-way goes beside an earlier one, never over it. */
async function save(model: Model, out: string, isPartial: boolean): Promise<string> {
  const extension = extname(out);
  const path =
    isPartial && existsSync(out) ? `${out.slice(0, out.length - extension.length)}.partial${extension}` : out;
  await saveFile(path, saveModel(model));
  return path;
}

function haveSameRows(A: Tensor, B: Tensor): boolean {
  return A.rows === B.rows && A.data.every((value, i) => value === B.data[i]);
}
