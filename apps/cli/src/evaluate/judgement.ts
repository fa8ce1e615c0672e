// What `evaluate` and `train --cv` both show of a model's metrics.
import type { Label, Metrics } from "@tenfold/classifier";
import { printSection } from "../terminal/output.js";
import { byThreshold, drawRoc, drawThresholds } from "./ranking.js";
import { drawClassScores, drawConfusion } from "./report.js";

/** The metrics that do not grow with the rows. */
const SUMMARIES = [
  "accuracy",
  "baselineAccuracy",
  "logLoss",
  "auc",
  "averagePrecision",
  "classes",
  "confusion",
  "perClass",
  "macro",
] as const;

export function metricsJson(metrics: Metrics, threshold?: number): object {
  const { curve, auc } = metrics;
  const thresholds = curve && !Number.isNaN(auc) ? byThreshold(curve, threshold) : undefined;
  return { ...Object.fromEntries(SUMMARIES.map((name) => [name, metrics[name]])), threshold, thresholds };
}

export function printMetrics(metrics: Metrics, write: (label: Label) => string, threshold?: number): void {
  printSection("Confusion matrix", drawConfusion(metrics, write));
  printSection("By class", drawClassScores(metrics, write));
  const { curve, auc } = metrics;
  if (!curve || Number.isNaN(auc)) return;
  printSection(`ROC curve of ${write(curve.label)}`, drawRoc(curve));
  printSection(
    `Predicting ${write(curve.label)} from each probability up (--threshold)`,
    drawThresholds(curve, threshold),
  );
}
