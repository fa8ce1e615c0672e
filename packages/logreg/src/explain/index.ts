// What a logistic model's weights mean. A weight is the change in the log of the odds when its column rises by 1.
import { toThetas, type Label, type Labels, type Model } from "@tenfold/classifier";
import { columnStatistics, toExamples, type ExamplesLike } from "@tenfold/tensor-core";
import { infer } from "./inference.js";
import type { Estimate } from "./likelihood.js";
import { twoTails, Z_95 } from "./normal.js";

const INTERCEPT = "(intercept)";

export interface ExplainOptions<L extends Label = Label> {
  /** The rows that the model was trained on, for standard errors. */
  readonly X?: ExamplesLike;
  readonly y?: Labels<L>;
  /** Of the columns. Default: their numbers, from 1. */
  readonly names?: readonly string[];
  /** A typical change in each column, by which effects are ranked. Default: its standard deviation in X, or else 1. */
  readonly spreads?: ArrayLike<number>;
  /** Each category's columns, which sum to 1 in every row. The first with rows of every class is its reference level. */
  readonly categories?: readonly (readonly number[])[];
  readonly threads?: number;
}

export interface Coefficient<L extends Label = Label> {
  readonly class: L;
  readonly feature: string;
  readonly weight: number;
  /** e to the weight. */
  readonly oddsRatio: number;
  /** The weight times a typical change in its column. Intercepts and unbounded weights have none. */
  readonly effect?: number;
  readonly standardError?: number;
  /** Wald's 95% confidence interval for the weight. */
  readonly interval?: readonly [number, number];
  /** Two-sided, against a weight of 0. */
  readonly p?: number;
}

export interface Explanation<L extends Label = Label> {
  /** Largest effect first, and then those that have none. */
  readonly coefficients: Coefficient<L>[];
  /** The class that the odds are against, if they are against one. */
  readonly referenceClass?: L;
  /** The levels that the other levels of their categories are compared with. They have no coefficient. */
  readonly references: string[];
  /** Columns that the ones before them add up to. They have no coefficient. */
  readonly aliased: string[];
  /** Columns that separate some rows, so that their weights have no finite estimate and no standard error. */
  readonly unbounded: string[];
  /** As sentences for a user. */
  readonly notes: string[];
}

export async function explainLogistic<L extends Label>(
  model: Model<L>,
  options: ExplainOptions<L> = {},
): Promise<Explanation<L>> {
  if (model.layers.length > 1 || model.kind === "mlp")
    throw new TypeError("explainLogistic: a network has no coefficients. Use permutationImportance.");
  const { X, y, names, categories = [], threads } = options;
  const nameOf = (j: number): string => (j < 0 ? INTERCEPT : (names?.[j] ?? String(j + 1)));

  const likelihood = X && y && !model.lambda ? await infer(model, { X, y, threads }, categories) : undefined;
  const found = typeof likelihood === "object" ? likelihood : undefined;
  const omitted = found?.omitted ?? categories.map(([reference]) => reference);
  const isContrasted = found !== undefined || model.lambda === 0;
  const rows = found?.estimates ?? ownWeights(model, isContrasted ? categories : undefined);
  const classes = model.classes.slice(model.classes.length - rows.length);
  const spreads =
    options.spreads ?? (X ? columnStatistics(toExamples(X, "explainLogistic: X")).deviation : undefined);

  const unbounded = new Set<string>();
  const coefficients = rows.flatMap((row, k) =>
    row.flatMap((estimate, at): Coefficient<L>[] => {
      if (!estimate) return [];
      const [{ weight, standardError }, feature] = [estimate, nameOf(at - 1)];
      const effect =
        at > 0 && standardError !== Infinity ? { effect: weight * (spreads?.[at - 1] ?? 1) } : {};
      if (standardError === Infinity) unbounded.add(feature);
      return [
        { class: classes[k], feature, weight, oddsRatio: Math.exp(weight), ...effect, ...waldTest(estimate) },
      ];
    }),
  );
  const size = ({ effect }: Coefficient): number => (effect === undefined ? -1 : Math.abs(effect));
  const why = model.lambda
    ? `the fit was penalised, with λ = ${model.lambda}. Train with λ = 0 for them`
    : (likelihood ?? "they need the rows that the model was trained on, with λ = 0");
  return {
    coefficients: coefficients.sort((a, b) => size(b) - size(a)),
    referenceClass: rows.length < model.classes.length ? model.classes[0] : undefined,
    references: isContrasted ? omitted.map(nameOf) : [],
    aliased: found?.aliased.map(nameOf) ?? [],
    unbounded: [...unbounded],
    notes: found ? [] : [`There are no standard errors or p-values: ${why}.`],
  };
}

function waldTest({ weight, standardError }: Estimate): Partial<Coefficient<never>> {
  if (!Number.isFinite(standardError)) return {};
  const reach = Z_95 * standardError;
  return { standardError, interval: [weight - reach, weight + reach], p: twoTails(weight / standardError) };
}

/** With no penalty only differences are determined: given `categories`, from each reference level and the first class. */
function ownWeights(model: Model, categories?: ExplainOptions["categories"]): (Estimate | undefined)[][] {
  const [thetas] = toThetas(model);
  let rows = Array.from({ length: thetas.rows }, (_, k) => Array.from(thetas.row(k)));
  if (categories && model.output === "softmax")
    rows = rows.slice(1).map((row) => row.map((w, at) => w - rows[0][at]));
  const omitted = new Set(categories?.map(([reference]) => reference + 1));
  return rows.map((row) => {
    for (const levels of categories ?? []) {
      const reference = row[levels[0] + 1];
      row[0] += reference;
      for (const j of levels) row[j + 1] -= reference;
    }
    return row.map((weight, at) => (omitted.has(at) ? undefined : { weight, standardError: NaN }));
  });
}
