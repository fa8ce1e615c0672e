import { classify, type Label } from "@tenfold/classifier";
import { digitOf } from "@tenfold/datasets-digits";
import { areCourseLabels } from "@tenfold/loader/internal";
import { encodingOf } from "@tenfold/tabular";
import { isLabel, typedLabel } from "@tenfold/tabular/internal";
import type { EngineOptions } from "@tenfold/tensor-core";
import { once } from "node:events";
import { toCsv, type Cell } from "../csv.js";
import { dataOptions, loadData, loadModel, type ReadingOptions } from "../load.js";
import { printJson } from "../terminal/output.js";

interface Options extends EngineOptions, ReadingOptions {
  readonly keep?: string[];
  readonly label?: string;
  readonly probabilities?: boolean;
  readonly threshold?: number;
  readonly json?: boolean;
}

const ROWS_A_WRITE = 10_000;

export async function run(modelSource: string, source: string, options: Options): Promise<void> {
  const model = await loadModel(modelSource, options.threshold);
  const data = await loadData(source, { ...dataOptions(options), model, optionalLabel: true });
  const { X, input, kept = [], blankRows = [] } = data;
  const { classes } = model;
  const { predictions, logProbabilities, engine } = await classify(model, X, options);
  const probabilitiesOf = (i: number): number[] => Array.from(logProbabilities.row(i), Math.exp);
  const digitAt = areCourseLabels(classes, input.image)
    ? (i: number) => digitOf(Number(predictions[i]))
    : undefined;
  const label = encodingOf(model)?.columns.find(isLabel);

  // Each row of the file has its row of X, or none if it is blank and the model cannot fill it in.
  const blanks = new Set(blankRows);
  let next = 0;
  const places = Array.from({ length: X.rows + blanks.size }, (_, row) => (blanks.has(row) ? -1 : next++));

  if (options.json) {
    const each = <T>(of: (i: number) => T): (T | null)[] => places.map((i) => (i < 0 ? null : of(i)));
    const typed = (own: Label): unknown => (label?.type === "boolean" ? typedLabel(own, label) : own);
    return printJson({
      predictions: each((i) => typed(predictions[i])),
      digits: digitAt && each(digitAt),
      classes: classes.map(typed),
      probabilities: options.probabilities ? each(probabilitiesOf) : undefined,
      kept: options.keep && Object.fromEntries(kept.map(({ name, cells }) => [name, cells])),
      engine,
    });
  }
  const written = (own: Label): Cell => label?.spellings?.[own] ?? own;
  const header = ["prediction", ...(digitAt ? ["digit"] : [])];
  if (options.probabilities) header.push(...classes.map((own) => `p(${written(own)})`));
  const cellsOf = (i: number): Cell[] => {
    if (i < 0) return header.map(() => "");
    const row = digitAt ? [predictions[i], digitAt(i)] : [written(predictions[i])];
    return options.probabilities ? row.concat(probabilitiesOf(i)) : row;
  };
  process.stdout.write(toCsv([[...kept.map(({ name }) => name), ...header]]));
  for (let start = 0; start < places.length; start += ROWS_A_WRITE) {
    const rows = places
      .slice(start, start + ROWS_A_WRITE)
      .map((i, k) => [...kept.map(({ cells }) => cells[start + k]), ...cellsOf(i)]);
    if (!process.stdout.write(toCsv(rows))) await once(process.stdout, "drain");
  }
}
