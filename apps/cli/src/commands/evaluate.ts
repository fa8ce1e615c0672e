import { evaluate } from "@tenfold/classifier";
import type { EngineOptions } from "@tenfold/tensor-core";
import { loadDataFor } from "../data/index.js";
import { drawClassScores, drawConfusion, drawWorstMistakes } from "../evaluate/report.js";
import { describeModel } from "../models/describe.js";
import { alignLabels, labelWriter } from "../models/labels.js";
import { openModel } from "../models/open-model.js";
import { formatCost } from "../terminal/cost-curve.js";
import { paint, print, printIndented, printJson } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, percent } from "../terminal/text.js";

interface Options extends EngineOptions {
  readonly label?: string;
  readonly json?: boolean;
}

export async function run(modelSource: string, source: string, options: Options): Promise<void> {
  const model = await openModel(modelSource);
  const data = await loadDataFor(model, source, { label: options.label });
  const { X } = data;
  const { image } = data.input;
  const y = alignLabels(data.y, model.classes, image, source);
  const result = await evaluate(model, X, y, options);
  const { accuracy, logLoss, classes, confusion, perClass, macro, engine } = result;
  if (options.json)
    return printJson({ accuracy, logLoss, classes, confusion, perClass, macro, rows: X.rows, engine });

  const wrong = Math.round((1 - accuracy) * X.rows);
  const summary = [
    ["Model", describeModel(model)],
    [
      "Accuracy",
      `${paint("bold", percent(accuracy))} on ${count(X.rows, "row")}, with ${count(wrong, "mistake")}`,
    ],
    [
      "Log loss",
      Number.isFinite(logLoss) ? formatCost(logLoss) : "infinite, since some labels are new to the model",
    ],
  ];
  print(table(summary).join("\n"));

  const write = labelWriter(classes, image);
  const section = (title: string, lines: readonly string[]): void => {
    print(`\n${paint("bold", title)}`);
    printIndented(lines);
  };
  section("Confusion matrix", drawConfusion(result, write));
  section("By class", drawClassScores(result, write));
  if (image && wrong > 0) section("Worst mistakes", drawWorstMistakes(result, { X, y, image }, write));
}
