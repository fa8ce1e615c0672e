import type { Curve, Label, Metrics } from "@tenfold/classifier";
import { paint } from "../terminal/output.js";
import { plot } from "../terminal/plot.js";
import { table } from "../terminal/table.js";
import { percent } from "../terminal/text.js";

/** In dots: a character holds two across and four down. */
const SIDE = 40;

const THRESHOLDS = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98];

interface AtThreshold {
  readonly threshold: number;
  /** Null where no row reaches the threshold. */
  readonly precision: number | null;
  readonly recall: number;
  readonly falsePositiveRate: number;
}

/** The curve at round thresholds, and at the model's own. */
export function byThreshold(curve: Curve, own = 0.5): AtThreshold[] {
  return [...new Set([...THRESHOLDS, own])]
    .sort((a, b) => a - b)
    .map((threshold) => {
      const at = curve.thresholds.findLastIndex((probability) => probability >= threshold);
      const { precision, recall, falsePositiveRate } = curve;
      return {
        threshold,
        precision: precision[at] ?? null,
        recall: recall[at] ?? 0,
        falsePositiveRate: falsePositiveRate[at] ?? 0,
      };
    });
}

/** The lines of a summary that follow the accuracy. */
export function rankingRows(
  { baselineAccuracy, auc, averagePrecision, curve }: Metrics,
  write: (label: Label) => string,
): string[][] {
  const baseline = ["Baseline", `${percent(baselineAccuracy)}, by always naming the commonest class`];
  if (Number.isNaN(auc)) return [baseline];
  const of = curve ? ` for ${write(curve.label)}` : ", the mean over the classes";
  return [
    baseline,
    ["ROC AUC", auc.toFixed(4) + (curve ? "" : of)],
    ["Average precision", averagePrecision.toFixed(4) + of],
  ];
}

export function drawRoc({ recall, falsePositiveRate }: Curve): string[] {
  const data = new Uint8Array(SIDE * SIDE);
  const dot = (share: number): number => Math.round(share * (SIDE - 1));
  let [x, y] = [0, 0];
  recall.forEach((share, at) => {
    const [dx, dy] = [dot(falsePositiveRate[at]) - x, dot(share) - y];
    const length = Math.max(dx, dy, 1);
    for (let t = 0; t <= length; t++)
      data[(SIDE - 1 - y - Math.round((dy * t) / length)) * SIDE + x + Math.round((dx * t) / length)] = 255;
    [x, y] = [x + dx, y + dy];
  });
  return plot({ data, width: SIDE, height: SIDE }, ["recall 100%", "0%"], "└ false positives, 0 to 100%");
}

export function drawThresholds(curve: Curve, own = 0.5): string[] {
  const header = ["threshold", "precision", "recall", "false positives"].map((title) => paint("dim", title));
  const rows = byThreshold(curve, own).map(({ threshold, precision, recall, falsePositiveRate }) => [
    String(threshold),
    ...[precision, recall, falsePositiveRate].map((share) => (share === null ? "–" : percent(share, 1))),
    threshold === own ? paint("bold", "← in use") : "",
  ]);
  return table([header, ...rows], "r");
}
