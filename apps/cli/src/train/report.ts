import type { CrossValidation, Fit } from "@tenfold/classifier";
import { metricsJson, printMetrics } from "../evaluate/judgement.js";
import { rankingRows } from "../evaluate/ranking.js";
import { costCurve, formatCost } from "../terminal/cost-curve.js";
import { describeModel } from "../terminal/describe-model.js";
import { labelWriter } from "../terminal/labels.js";
import { paint, print, printIndented } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, duration, percent, printable, wrapped } from "../terminal/text.js";

export interface Score {
  readonly accuracy: number;
  readonly rows: number;
}

export interface Training {
  readonly fit: Fit;
  readonly train: Score;
  /** The accuracy of always naming the commonest class of the training rows. */
  readonly baselineAccuracy: number;
  readonly test?: Score & { readonly isTrainingData: boolean };
  readonly cv?: CrossValidation;
  /** The path that was asked for, and the one that was written. */
  readonly out?: string;
  readonly savedTo?: string;
}

export function trainingJson({ fit, train, baselineAccuracy, test, cv, savedTo }: Training): object {
  const { status, message, cost, iterations, lambda, engine, model } = fit;
  return {
    status,
    cost,
    iterations,
    trainAccuracy: train.accuracy,
    testAccuracy: test?.accuracy ?? null,
    fitSeconds: fit.seconds,
    engine,
    message,
    model: model.kind,
    lambda,
    classes: model.classes,
    rows: train.rows,
    inputs: model.inputs,
    testIsTrainingData: test?.isTrainingData,
    baselineAccuracy,
    cvAccuracy: cv?.accuracy,
    cvAuc: cv?.auc,
    cvAveragePrecision: cv?.averagePrecision,
    cvFolds: cv?.folds,
    cv: cv && metricsJson(cv, model.threshold),
    threshold: model.threshold,
    out: savedTo,
  };
}

export function printTraining({ fit, train, test, cv, out, savedTo }: Training, step = "iteration"): void {
  const { model, status } = fit;
  const score = ({ accuracy, rows }: Score, which: string): string =>
    `${paint("bold", percent(accuracy))} on ${count(rows, "row")}${which}`;
  const rows = [
    ["Model", `${describeModel(model)}, λ = ${formatCost(fit.lambda)}`],
    [
      "Data",
      [
        count(train.rows, "row"),
        count(model.inputs, "input"),
        count(model.classes.length, "class", "classes"),
      ].join(", "),
    ],
    ["Status", paint(status === "converged" ? "green" : "yellow", status)],
    ...(status === "converged" ? [] : wrapped(printable(fit.message), 60).map((line) => ["", line])),
    [
      "Cost",
      `${formatCost(fit.cost)} after ${count(fit.iterations, step)}, in ${duration(fit.seconds)} on ${fit.engine}`,
    ],
    ["Training accuracy", `${percent(train.accuracy)} on the rows that it was trained on`],
  ];
  if (test?.isTrainingData)
    rows.push(["Test accuracy", paint("yellow", "not measured: --test holds the training rows")]);
  else if (test) rows.push(["Test accuracy", score(test, " of the test data")]);
  if (cv) rows.push(["Cross-validated", score(cv, `, each held out in one of ${cv.folds.length} folds`)]);
  const write = labelWriter(model.classes, model.input.image);
  if (cv) rows.push(...rankingRows(cv, write));
  if (!test && !cv) rows.push(["On unseen rows", paint("dim", "not measured: add --test DATA, or --cv")]);
  rows.push([
    "Saved",
    savedTo === undefined ? paint("dim", out ? "no" : "no: add --out MODEL") : printable(savedTo),
  ]);

  const curve = costCurve(fit.costs, step);
  if (curve.length > 0) printIndented([...curve, ""]);
  print(table(rows).join("\n"));
  if (cv) printMetrics(cv, write, model.threshold);
}
