import { accuracy, classify, stratifiedFolds } from "@tenfold/classifier";
import { tally } from "@tenfold/datafiles/internal";
import type { Data } from "@tenfold/loader";
import { featuresOf } from "@tenfold/tabular";
import { existsSync } from "node:fs";
import { checkOutput } from "../check-output.js";
import { abortOnCtrlC, EXIT, UsageError } from "../exit.js";
import { checkThreshold, dataOptions, loadData, type ColumnOptions, type ReadingOptions } from "../load.js";
import { MODEL } from "../model-kinds.js";
import { printJson } from "../terminal/output.js";
import { crossValidateData, fitData } from "../train/fit-data.js";
import { printTraining, trainingJson, type Score, type Training } from "../train/report.js";
import { saveFit } from "../train/save-fit.js";
import { fitterFor, type Settings } from "../train/settings.js";

interface Options extends Settings, ReadingOptions, ColumnOptions {
  readonly label?: string;
  readonly scale?: "standard" | "none";
  readonly test?: string;
  readonly testLabel?: string;
  readonly cv?: number;
  readonly out?: string;
  readonly force?: boolean;
  readonly json?: boolean;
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
  const data = await loadData(source, dataOptions(options));
  const { y, input } = data;
  checkThreshold(options.threshold, y);
  // The folds and the test data are tried first, so that a fault in them costs no training.
  if (folds !== undefined) stratifiedFolds(y, { folds });
  let test: Data | undefined;
  if (options.test !== undefined) {
    // A column's name serves both files. A file of labels does not.
    const testLabel = options.testLabel ?? (label !== undefined && existsSync(label) ? undefined : label);
    const inputs = data.table ? featuresOf(data.table.encoding).length : data.X.columns;
    const model = { input, inputs, classes: [...new Set(y)] };
    const { encoding, dates } = options;
    test = await loadData(options.test, { ...dataOptions({ encoding, dates }), model, label: testLabel });
  }

  const signal = abortOnCtrlC();
  const fit = await fitData(data, fitter, signal);
  const hasFailed = fit.status === "not-finite";
  const savedTo = out === undefined ? undefined : await saveFit(fit, out);

  let cv: Training["cv"];
  if (folds !== undefined && !signal.aborted && !hasFailed) {
    const { seed, engine, threads } = options;
    cv = await crossValidateData(data, fitter, { folds, seed, engine, threads, signal }).catch((error) => {
      if (!signal.aborted) throw error;
      return undefined;
    });
  }
  const score = async (examples: Data): Promise<Score> => {
    const { predictions } = await classify(fit.model, examples.X, options);
    return { accuracy: accuracy(examples.y, predictions), rows: examples.y.length };
  };
  const training = {
    fit,
    train:
      fit.trainAccuracy === undefined ? await score(data) : { accuracy: fit.trainAccuracy, rows: y.length },
    baselineAccuracy: Math.max(...tally(y).values()) / y.length,
    test: test && {
      ...(await score(test)),
      isTrainingData: test.y.length === y.length && haveSameRows(test.X, data.X),
    },
    cv,
    out,
    savedTo,
  };
  if (options.json) printJson(trainingJson(training));
  else printTraining(training, options.epochs === undefined ? "iteration" : "epoch");
  if (hasFailed) process.exitCode = EXIT.failed;
}

function haveSameRows(A: Data["X"], B: Data["X"]): boolean {
  const isSame = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
    a.length === b.length && Array.prototype.every.call(a, (value, i) => value === b[i]);
  const placesOf = (X: Data["X"]): ArrayLike<number> => ("indices" in X ? X.indices : []);
  return isSame(A.data, B.data) && isSame(placesOf(A), placesOf(B));
}
