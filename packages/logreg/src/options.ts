import type { FitOptions, Label, Split } from "@tenfold/classifier";
import { optionChecker } from "@tenfold/classifier";
import type { Examples } from "@tenfold/tensor-core";

export interface LogisticOptions<L extends Label = Label> extends Omit<FitOptions<L>, "lambda"> {
  /** Default `"softmax"`. With two classes, both give one binary model. */
  readonly model?: "softmax" | "ova";
  /** λ, or `"cv"` to choose it by stratified cross-validation, split by `seed`. Default 1. */
  readonly lambda?: number | "cv";
  /** The share of the penalty that is ‖W‖₁, which sets weights to exactly 0: 1 is the lasso. Default 0. */
  readonly l1Ratio?: number;
  /** For `"cv"`: a fold's two parts of X, with any features learnt anew from its training rows. */
  readonly encodeFold?: (split: Split) => { readonly train: Examples; readonly test: Examples };
  /** Default `"lbfgs"`, preconditioned. `"fmincg"` is the course's run: raw columns, from zero, in float64. */
  readonly solver?: "lbfgs" | "fmincg";
  /** Default 5000, or 100 for fmincg. */
  readonly maxIterations?: number;
  /** J ends within this share of its optimum. Giving one makes the fit float64. Default 1e-4. */
  readonly tolerance?: number;
}

export function checkOptions(options: LogisticOptions, caller: string): void {
  const {
    model = "softmax",
    lambda = 1,
    l1Ratio = 0,
    solver = "lbfgs",
    maxIterations = 0,
    tolerance = 0,
  } = options;
  const need = optionChecker(caller);
  need("model", model, model === "softmax" || model === "ova", '"softmax" or "ova"');
  need("solver", solver, solver === "lbfgs" || solver === "fmincg", '"lbfgs" or "fmincg"');
  need("lambda", lambda, lambda === "cv" || (Number.isFinite(lambda) && lambda >= 0), '0 or more, or "cv"');
  need(
    "maxIterations",
    maxIterations,
    Number.isInteger(maxIterations) && maxIterations >= 0,
    "a whole number",
  );
  need("l1Ratio", l1Ratio, typeof l1Ratio === "number" && l1Ratio >= 0 && l1Ratio <= 1, "from 0 to 1");
  if (l1Ratio > 0) need("with l1Ratio, solver", solver, solver === "lbfgs", '"lbfgs"');
  need("tolerance", tolerance, tolerance >= 0, "0 or more");
}
