import type { FitOptions, Label } from "@tenfold/classifier";
import { optionChecker } from "@tenfold/classifier";

export interface LogisticOptions<L extends Label = Label> extends Omit<FitOptions<L>, "lambda"> {
  /** Default `"softmax"`. With two classes, both give one binary model. */
  readonly model?: "softmax" | "ova";
  /** λ, or `"cv"` to choose it by stratified cross-validation, split by `seed`. Default 1. */
  readonly lambda?: number | "cv";
  /** Default `"lbfgs"`, preconditioned. `"fmincg"` is the course's run: raw columns, from zero, in float64. */
  readonly solver?: "lbfgs" | "fmincg";
  /** Default 5000, or 100 for fmincg. */
  readonly maxIterations?: number;
  /** J ends within this share of its optimum. Giving one makes the fit float64. Default 1e-4. */
  readonly tolerance?: number;
}

export function checkOptions(
  { model = "softmax", lambda = 1, solver = "lbfgs", maxIterations = 0, tolerance = 0 }: LogisticOptions,
  caller: string,
): void {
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
  need("tolerance", tolerance, tolerance >= 0, "0 or more");
}
