import { optionChecker, type FitOptions, type Label } from "@tenfold/classifier";
import type { Activation, Output } from "@tenfold/tensor-core";

/**
 * The defaults below are those of a single network. A table of 50 rows or more gets an ensemble in its place, unless one
 * of these options is given.
 */
export interface NetworkOptions<L extends Label = Label> extends FitOptions<L> {
  /** The units in each hidden layer. Default `[100]`. */
  readonly hidden?: readonly number[];
  /** Of the hidden units. Default `"relu"`. */
  readonly activation?: Activation;
  /** Default `"softmax"`. The course's network has `"sigmoid"`. */
  readonly output?: Output;
  /** Default: `"lbfgs"` up to 1,000 rows, unless one of Adam's options is given, and otherwise `"adam"`. */
  readonly solver?: "adam" | "lbfgs" | "fmincg";
  /** λ, on the weights of the scaled columns. Default 0.1. */
  readonly lambda?: number;
  /** Default 1000 for lbfgs and 100 for fmincg. For Adam, an iteration is an epoch. */
  readonly maxIterations?: number;
  /** Adam's passes over the data. Default: enough for 2,000 steps, from 10 to 200. */
  readonly epochs?: number;
  /** Rows in each of Adam's steps. Default 128. */
  readonly batch?: number;
  /** Adam's first rate, which falls in a straight line to 0. Default 0.004. */
  readonly learningRate?: number;
  /** With Adam, the share of hidden units silenced in each step. Default 0. */
  readonly dropout?: number;
  /**
   * With Adam, holds out a `fraction` of the rows (default 0.1), stops when their loss has not improved for
   * `patience` epochs (default 5), and returns the best epoch's model. Default false.
   */
  readonly earlyStopping?: boolean | { readonly fraction?: number; readonly patience?: number };
}

export const ADAM_ONLY = ["epochs", "batch", "learningRate", "dropout", "earlyStopping"] as const;
const FULL_BATCH_ROWS = 1000;

export type Settings = Required<
  Pick<
    NetworkOptions,
    | "hidden"
    | "activation"
    | "output"
    | "solver"
    | "lambda"
    | "maxIterations"
    | "batch"
    | "learningRate"
    | "dropout"
  >
> & {
  readonly earlyStopping?: { readonly fraction: number; readonly patience: number };
  /** How many networks learn side by side, and the folds that they hold out. Absent for a single network. */
  readonly ensemble?: { readonly networks: number; readonly folds: number };
};

/** Fills in the defaults for a data set of this many rows, and checks the result. */
export function resolveOptions(options: NetworkOptions, rows: number): Settings {
  const need = optionChecker("fitNetwork");
  const oneOf = (name: string, value: string, choices: string[]): void =>
    need(name, value, choices.includes(value), `one of ${choices.join(", ")}`);
  const isCount = (value: number): boolean => Number.isInteger(value) && value >= 1;

  const adamOption = ADAM_ONLY.find((name) => options[name]);
  const { hidden = [100], activation = "relu", output = "softmax", lambda = 0.1 } = options;
  const { solver = adamOption || rows > FULL_BATCH_ROWS ? "adam" : "lbfgs" } = options;
  const { batch = 128, learningRate = 0.004, dropout = 0, earlyStopping } = options;
  const { fraction = 0.1, patience = 5 } = typeof earlyStopping === "object" ? earlyStopping : {};
  const usualEpochs = Math.max(10, Math.min(200, Math.ceil(2000 / Math.ceil(rows / batch))));
  const maxIterations =
    options.epochs ?? options.maxIterations ?? { adam: usualEpochs, lbfgs: 1000, fmincg: 100 }[solver];

  need("hidden", hidden, Array.isArray(hidden) && hidden.every(isCount), "a list of whole numbers from 1");
  oneOf("activation", activation, ["sigmoid", "tanh", "relu"]);
  oneOf("output", output, ["sigmoid", "softmax"]);
  oneOf("solver", solver, ["adam", "lbfgs", "fmincg"]);
  if (adamOption) need(`with ${adamOption}, solver`, solver, solver === "adam", '"adam"');
  need("lambda", lambda, Number.isFinite(lambda) && lambda >= 0, "0 or more");
  need("batch", batch, isCount(batch), "a whole number from 1");
  need(
    options.epochs === undefined ? "maxIterations" : "epochs",
    maxIterations,
    isCount(maxIterations),
    "a whole number from 1",
  );
  need("learningRate", learningRate, Number.isFinite(learningRate) && learningRate > 0, "above 0");
  need("dropout", dropout, dropout >= 0 && dropout < 1, "at least 0 and under 1");
  need("earlyStopping.fraction", fraction, fraction > 0 && fraction < 1, "between 0 and 1");
  need("earlyStopping.patience", patience, isCount(patience), "a whole number from 1");
  const shared = { hidden, activation, output, solver, lambda, maxIterations, batch, learningRate, dropout };
  return earlyStopping ? { ...shared, earlyStopping: { fraction, patience } } : shared;
}
