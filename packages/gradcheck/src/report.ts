import type { Judgement } from "./judge.js";
import { relativeDifference } from "./relative-difference.js";
import type { Survey } from "./survey.js";

/** When rounding is more than this share of the steepest slope, agreement would prove nothing. */
const MAX_NOISE = 0.05;

export interface GradientEntry {
  readonly index: number;
  readonly name: string;
  readonly analytic: number;
  /** The best estimate, which may come from a shorter step than the check's own. */
  readonly numeric: number;
}

export interface GradientCheck {
  /** Every entry agrees, or sits at a kink with a slope between those of its two sides. */
  readonly ok: boolean;
  /** The course's ‖numeric − analytic‖ / ‖numeric + analytic‖. */
  readonly relativeDifference: number;
  /** The central differences: one for each entry, or for each random direction. */
  readonly numeric: Float64Array;
  readonly analytic: Float64Array;
  /** The entry furthest off, wrong ones first. Undefined when random directions single none out. */
  readonly worst: GradientEntry | undefined;
  /** The wrong entries, worst first. Random directions stop at the first that they find. */
  readonly wrong: readonly GradientEntry[];
  readonly kinks: readonly GradientEntry[];
  readonly evaluations: number;
  readonly message: string;
}

export function report(
  survey: Survey,
  nameOf: (index: number) => string,
  evaluations: number,
): GradientCheck {
  const { lines } = survey;
  const numeric = Float64Array.from(lines, (line) => line.first);
  const analytic = Float64Array.from(lines, (line) => line.analytic);
  const difference = relativeDifference(numeric, analytic);

  const ranked = [...survey.entries].sort(([, a], [, b]) => gap(b) - gap(a));
  const list = (verdict: Judgement["verdict"], limit?: number): GradientEntry[] =>
    ranked
      .filter(([, judgement]) => judgement.verdict === verdict)
      .slice(0, limit)
      .map(([index, { analytic, numeric }]) => ({ index, name: nameOf(index), analytic, numeric }));
  const [wrong, kinks] = [list("wrong"), list("kink")];
  const worst = wrong.at(0) ?? kinks.at(0) ?? list("agrees", 1).at(0);

  const fault = describeFault(lines, wrong);
  const sentences = [fault ?? "The gradient agrees with finite differences."];
  if (kinks.length > 0) sentences.push(`There is a kink at ${some(kinks)}, where the slope is not defined.`);
  sentences.push(`Relative difference: ${difference.toExponential(1)}.`);
  const message = sentences.join(" ");
  return {
    ok: !fault,
    relativeDifference: difference,
    numeric,
    analytic,
    worst,
    wrong,
    kinks,
    evaluations,
    message,
  };
}

function gap({ numeric, analytic }: Judgement): number {
  const distance = Math.abs(numeric - analytic);
  return Number.isFinite(distance) ? distance : Number.MAX_VALUE;
}

function describeFault(lines: readonly Judgement[], wrong: readonly GradientEntry[]): string | undefined {
  if (wrong.length > 0) {
    const [{ name, analytic, numeric }] = wrong;
    if (Number.isNaN(numeric))
      return `The cost is not finite on both sides of ${name}, so check at another point.`;
    const others = wrong.length > 1 ? ` It is also wrong at ${some(wrong.slice(1))}.` : "";
    return `The gradient is wrong at ${name}: it is ${short(analytic)}, but finite differences give ${short(numeric)}.${others}`;
  }
  if (lines.some(({ verdict }) => verdict === "wrong")) {
    return "The gradient is wrong along a random direction, though no single entry stands out.";
  }
  const largest = (of: (line: Judgement) => number): number =>
    lines.reduce((max, line) => Math.max(max, of(line)), 0);
  const signal = largest(({ steepness, analytic }) => Math.max(steepness, Math.abs(analytic)));
  if (signal > 0 && largest(({ noise }) => noise) > MAX_NOISE * signal) {
    return "The cost's rounding error hides its slopes, so nothing was checked. Use a longer step or another point.";
  }
  return undefined;
}

function some(entries: readonly GradientEntry[]): string {
  const names = entries.slice(0, 3).map(({ name }) => name);
  return names.join(", ") + (entries.length > 3 ? ` and ${entries.length - 3} more` : "");
}

function short(value: number): number {
  return Number(value.toPrecision(8));
}
