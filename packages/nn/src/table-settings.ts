import type { TrainingSet } from "@tenfold/classifier";
import { ADAM_ONLY, type NetworkOptions, type Settings } from "./options.js";
import { arePictures } from "./scaling.js";

/** Whoever gives one of these has a network in mind, and gets that one. */
const DESIGN = ["hidden", "activation", "output", "solver", "lambda", "maxIterations", ...ADAM_ONLY] as const;

const FOLDS = 5;

/** Fewer rows, or fewer than one of each class for each fold, leave none to spare for holding out. */
const LEAST_ROWS = 50;

/** Whether the data is a table, and the caller has left the network's design open. */
export function takesTableSettings({ X, classes }: TrainingSet, options: NetworkOptions): boolean {
  return (
    DESIGN.every((name) => options[name] === undefined) &&
    X.rows >= Math.max(LEAST_ROWS, FOLDS * classes.length) &&
    !arePictures(X)
  );
}

const within = (least: number, value: number, most: number): number =>
  Math.max(least, Math.min(Math.round(value), most));

/** docs/networks-on-tables.md says how these were chosen. */
export function tableSettings({ rows, columns }: { rows: number; columns: number }): Settings {
  const batch = within(64, rows / 32, 256);
  return {
    // Each step visits every weight, so a wide table gets narrow networks.
    hidden: [16 * within(1, 2 ** 13 / columns, 4)],
    activation: "relu",
    output: "softmax",
    solver: "adam",
    lambda: 0.3,
    batch,
    learningRate: 0.01,
    dropout: 0.25,
    maxIterations: within(10, (2500 * batch) / rows, 500),
    // A long table gains less from an ensemble, and needs a smaller share of its rows to judge by.
    ensemble: { networks: within(1, 250_000 / rows, FOLDS), folds: within(FOLDS, rows / 10_000, 20) },
  };
}
