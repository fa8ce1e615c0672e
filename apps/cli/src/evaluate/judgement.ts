// What `evaluate` and `train --cv` both show of a model's metrics.
import type { Label, Metrics } from "@tenfold/classifier";
import { printSection } from "../terminal/output.js";
import { byThreshold, drawRoc, drawThresholds } from "./ranking.js";
import { drawClassScores, drawConfusion } from "./report.js";

export function metricsJson(metrics: Metrics, threshold?: number): object {
  const {
    accuracy,
    baselineAccuracy,
    logLoss,
    auc,
    averagePrecision,
    classes,
    confusion,
    perClass,
    macro,
    curve,
  } = metrics;
  const thresholds = curve && !Number.isNaN(auc) ? byThreshold(curve, threshold) : undefined;
  return {
    accuracy,
    baselineAccuracy,
    logLoss,
    auc,
    averagePrecision,
    classes,
    confusion,
    perClass,
    macro,
    threshold,
    thresholds,
  };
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
