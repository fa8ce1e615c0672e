import type { Model } from "@tenfold/classifier";
import { listed } from "@tenfold/datafiles/internal";
import type { Coefficient } from "@tenfold/logreg";
import type { ModelExplanation } from "@tenfold/tabular";
import { paint } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { percent, printable, shortened } from "../terminal/text.js";

const MAX_NAME = 40;

const nameOf = (text: string | number): string => shortened(printable(text), MAX_NAME);
const dim = (titles: readonly string[]): string[] => titles.map((title) => paint("dim", title));

function figure(value: number | undefined, digits = 4): string {
  if (value === undefined) return "";
  const size = Math.abs(value);
  return size > 0 && (size < 1e-4 || size >= 1e6)
    ? value.toExponential(digits - 2)
    : String(Number(value.toPrecision(digits)));
}

export function drawCoefficients(coefficients: readonly Coefficient[]): string[] {
  const hasClasses = coefficients.some((own) => own.class !== coefficients[0].class);
  const hasTests = coefficients.some(({ p }) => p !== undefined);
  const row = (label: string, always: string[], tests: string[]): string[] => [
    ...(hasClasses ? [label] : []),
    ...always,
    ...(hasTests ? tests : []),
  ];
  const header = dim(
    row("class", ["feature", "weight", "odds ratio", "effect"], ["std. error", "95% interval", "p"]),
  );
  const rows = coefficients.map(
    ({ feature, weight, oddsRatio, effect, standardError, interval, p, ...own }) =>
      row(
        nameOf(own.class),
        [
          nameOf(feature),
          figure(weight),
          figure(oddsRatio, Math.abs(weight) < 0.01 ? 7 : 4),
          figure(effect, 3),
        ],
        [figure(standardError), interval?.map((end) => figure(end, 3)).join(" to ") ?? "", figure(p, 2)],
      ),
  );
  return table([header, ...rows], hasClasses ? "llr" : "lr");
}

export function drawImportances(importances: NonNullable<ModelExplanation["importances"]>): string[] {
  const rows = importances.map(({ feature, importance, deviation, accuracyLost }) => [
    nameOf(feature),
    importance.toFixed(4),
    deviation.toFixed(4),
    percent(accuracyLost),
  ]);
  return table([dim(["column", "rise in log loss", "±", "accuracy lost"]), ...rows], "lr");
}

export function howToRead({ kind, classes }: Model, explanation: ModelExplanation): string[] {
  const { importances, referenceClass, references, aliased, unbounded } = explanation;
  if (importances) return ["Each row shows how much worse the model does when that column is shuffled."];
  const own = kind === "binary" ? nameOf(classes[1]) : "its class";
  const against = referenceClass === undefined ? "the rest" : nameOf(referenceClass);
  const odds =
    kind === "softmax" && referenceClass === undefined
      ? "one class against another by the quotient of their odds ratios"
      : `${own} against ${against} by its odds ratio`;
  const lists = [
    ["Reference levels", references],
    ["Aliased, and left out, since the features before them add up to them", aliased],
    ["No finite estimate, since they separate some rows", unbounded],
  ] as const;
  return [
    `A rise of 1 in a feature multiplies the odds of ${odds}.`,
    "An effect is the weight times a typical change: a number's standard deviation where it is known, and otherwise 1.",
    ...lists.flatMap(([title, names]) =>
      names.length > 0 ? `${title}: ${listed(names.map(nameOf), 20)}.` : [],
    ),
  ];
}
