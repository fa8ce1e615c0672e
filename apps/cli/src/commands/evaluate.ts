import { evaluate } from "@tenfold/classifier";
import type { EngineOptions } from "@tenfold/tensor-core";
import { toDense } from "@tenfold/tensor-core/internal";
import { drawClassScores, drawConfusion, drawWorstMistakes } from "../evaluate/report.js";
import { dataOptions, loadData, loadModel, type ReadingOptions } from "../load.js";
import { formatCost } from "../terminal/cost-curve.js";
import { describeModel } from "../terminal/describe-model.js";
import { labelWriter } from "../terminal/labels.js";
import { paint, print, printIndented, printJson } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, percent } from "../terminal/text.js";

interface Options extends EngineOptions, ReadingOptions {
  readonly label?: string;
  readonly json?: boolean;
}

export async function run(modelSource: string, source: string, options: Options): Promise<void> {
  const model = await loadModel(modelSource);
  const { X, y, input } = await loadData(source, { ...dataOptions(options), model });
  const { image } = input;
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
  if (image && wrong > 0)
    section("Worst mistakes", drawWorstMistakes(result, { X: toDense(X), y, image }, write));
}
