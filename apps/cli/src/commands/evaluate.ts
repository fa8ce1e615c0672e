import { evaluate } from "@tenfold/classifier";
import type { EngineOptions } from "@tenfold/tensor-core";
import { toDense } from "@tenfold/tensor-core/internal";
import { metricsJson, printMetrics } from "../evaluate/judgement.js";
import { rankingRows } from "../evaluate/ranking.js";
import { drawWorstMistakes } from "../evaluate/report.js";
import { dataOptions, loadData, loadModel, type ReadingOptions } from "../load.js";
import { formatCost } from "../terminal/cost-curve.js";
import { describeModel } from "../terminal/describe-model.js";
import { labelWriter } from "../terminal/labels.js";
import { paint, print, printJson, printSection } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, percent } from "../terminal/text.js";

interface Options extends EngineOptions, ReadingOptions {
  readonly label?: string;
  readonly threshold?: number;
  readonly json?: boolean;
}

export async function run(modelSource: string, source: string, options: Options): Promise<void> {
  const model = await loadModel(modelSource, options.threshold);
  const { X, y, input } = await loadData(source, { ...dataOptions(options), model });
  const { image } = input;
  const result = await evaluate(model, X, y, options);
  const { accuracy, logLoss, classes, engine } = result;
  if (options.json) return printJson({ ...metricsJson(result, model.threshold), rows: X.rows, engine });

  const write = labelWriter(classes, image);
  const wrong = Math.round((1 - accuracy) * X.rows);
  const summary = [
    ["Model", describeModel(model)],
    [
      "Accuracy",
      `${paint("bold", percent(accuracy))} on ${count(X.rows, "row")}, with ${count(wrong, "mistake")}`,
    ],
    ...rankingRows(result, write),
    [
      "Log loss",
      Number.isFinite(logLoss) ? formatCost(logLoss) : "infinite, since some labels are new to the model",
    ],
  ];
  print(table(summary).join("\n"));
  printMetrics(result, write, model.threshold);
  if (image && wrong > 0)
    printSection("Worst mistakes", drawWorstMistakes(result, { X: toDense(X), y, image }, write));
}
