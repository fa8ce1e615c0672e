import { classify } from "@tenfold/classifier";
import { digitOf } from "@tenfold/datasets-digits";
import { areCourseLabels } from "@tenfold/loader/internal";
import type { EngineOptions } from "@tenfold/tensor-core";
import { once } from "node:events";
import { toCsv, type Cell } from "../csv.js";
import { loadData, loadModel } from "../load.js";
import { printJson } from "../terminal/output.js";

interface Options extends EngineOptions {
  readonly label?: string;
  readonly probabilities?: boolean;
  readonly json?: boolean;
}

const ROWS_A_WRITE = 10_000;

export async function run(modelSource: string, source: string, options: Options): Promise<void> {
  const model = await loadModel(modelSource);
  const { X, input } = await loadData(source, { model, label: options.label, optionalLabel: true });
  const { classes } = model;
  const { predictions, logProbabilities, engine } = await classify(model, X, options);
  const probabilitiesOf = (i: number): number[] => Array.from(logProbabilities.row(i), Math.exp);
  const digits = areCourseLabels(classes, input.image)
    ? predictions.map((label) => digitOf(Number(label)))
    : undefined;

  if (options.json) {
    const probabilities = options.probabilities ? predictions.map((_, i) => probabilitiesOf(i)) : undefined;
    return printJson({ predictions, digits, classes, probabilities, engine });
  }
  const header = ["prediction", ...(digits ? ["digit"] : [])];
  if (options.probabilities) header.push(...classes.map((label) => `p(${label})`));
  process.stdout.write(toCsv([header]));
  for (let start = 0; start < predictions.length; start += ROWS_A_WRITE) {
    const rows = predictions.slice(start, start + ROWS_A_WRITE).map((label, i) => {
      const row: Cell[] = digits ? [label, digits[start + i]] : [label];
      return options.probabilities ? row.concat(probabilitiesOf(start + i)) : row;
    });
    if (!process.stdout.write(toCsv(rows))) await once(process.stdout, "drain");
  }
}
