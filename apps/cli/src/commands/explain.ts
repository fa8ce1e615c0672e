import type { Model } from "@tenfold/classifier";
import { explain, type ModelExplanation } from "@tenfold/tabular";
import { UsageError } from "../exit.js";
import { drawCoefficients, drawImportances, howToRead } from "../explain/report.js";
import { dataOptions, loadData, loadModel, type ReadingOptions } from "../load.js";
import { describeModel } from "../terminal/describe-model.js";
import { note, paint, print, printIndented, printJson } from "../terminal/output.js";
import { count } from "../terminal/text.js";

interface Options extends ReadingOptions {
  readonly label?: string;
  readonly count: number;
  readonly seed?: number;
  readonly threads?: number;
  readonly json?: boolean;
}

export async function run(modelSource: string, source: string | undefined, options: Options): Promise<void> {
  const model = await loadModel(modelSource);
  if (model.kind === "mlp" && source === undefined)
    throw new UsageError(
      "A network has no coefficients. Name labelled data after it, best of all unseen, for its columns' importance.",
    );
  const data = source === undefined ? undefined : await loadData(source, { ...dataOptions(options), model });
  const explanation = await explain(model, data, options);
  for (const line of explanation.notes) note(line);
  if (options.json) printJson(explanation);
  else printExplanation(model, explanation, options.count);
}

function printExplanation(model: Model, explanation: ModelExplanation, most: number): void {
  const { coefficients, importances, unbounded } = explanation;
  const finite = coefficients.filter(
    ({ effect, p }) => effect !== undefined || p !== undefined || unbounded.length === 0,
  );
  const used = finite.filter(({ effect }) => effect);
  const intercepts = finite.filter(({ effect }) => effect === undefined);
  const [more, zeros] = [
    (importances ?? used).length - most,
    finite.length - used.length - intercepts.length,
  ];
  print(`${paint("bold", describeModel(model))}\n`);
  printIndented(
    importances
      ? drawImportances(importances.slice(0, most))
      : drawCoefficients([...used.slice(0, most), ...intercepts.slice(0, most)]),
  );
  print();
  if (more > 0) print(`${count(more, "more is", "more are")} not shown: add --count or --json.`);
  if (zeros > 0) print(`${count(zeros, "weight is", "weights are")} exactly 0.`);
  print(howToRead(model, explanation).join("\n"));
}
