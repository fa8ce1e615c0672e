import { inspectData, type ColumnSummary } from "@tenfold/loader";
import { inspectFile } from "@tenfold/loader/node";
import { formatShape } from "@tenfold/tensor-core";
import { dataOptions, load, type ColumnOptions, type ReadingOptions } from "../load.js";
import { describeShape } from "../terminal/describe-model.js";
import { note, print, printJson } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, printable, shortened } from "../terminal/text.js";

interface Options extends ReadingOptions, ColumnOptions {
  label?: string;
  json?: boolean;
}

/** How many classes or strings a line lists, and how many columns get a line. */
const LISTED = 12;
const MOST_COLUMNS = 100;

export async function run(path: string, options: Options): Promise<void> {
  const report = await load(path, dataOptions(options), inspectFile, inspectData);
  if (path === "course") report.format = "the course's digits";
  const { model, columns } = report;
  if (columns && !model && !report.classes) note(`${path}: Name the label with --label.`);
  if (options.json) return printJson(report);

  print(
    `${printable(path)}: ${model ? `${describeShape(model)}, of ${count(model.sizes[0], "input")}` : report.format}`,
  );
  const rounded = (value?: number | null): string =>
    typeof value === "number" ? String(Number(value.toPrecision(12))) : "";
  const rows = report.variables.map(({ name, shape, dtype, sum, min, max, nan, first }) => [
    printable(name),
    formatShape(shape),
    dtype,
    ...[min, max, sum].map(rounded),
    nan
      ? `${nan} NaN`
      : listed(
          first?.map((text) => JSON.stringify(text.slice(0, 40))) ?? [],
          shape[0] * Number(Boolean(first)),
        ),
  ]);
  if (rows.length > 0)
    table([["name", "shape", "type", "min", "max", "sum", ""], ...rows], "lllrrrl").forEach((line) =>
      print(line),
    );
  for (const { name, reason } of report.refused) print(printable(`${name} is not read: ${reason}.`));
  if (columns) printColumns(columns);
  if (model?.image)
    print(`Pictures: ${model.image.width}×${model.image.height}, stored by ${model.image.order}`);
  if (model) print(`Classes: ${listed(model.classes.map(String))}`);
  if (model?.threshold !== undefined)
    print(`Threshold: the second class from a probability of ${model.threshold} up`);
  if (report.classes)
    print(
      `Classes: ${listed(report.classes.map((entry) => `${entry.label} (${count(entry.count, "row")})`))}`,
    );
}

function printColumns(columns: readonly ColumnSummary[]): void {
  const rows = columns
    .slice(0, MOST_COLUMNS)
    .map(({ name, kind = "", gaps, fate }, j) => [
      String(j + 1),
      printable(shortened(name, 40)),
      kind,
      String(gaps),
      printable(fate),
    ]);
  print(`\n${table([["", "column", "kind", "gaps", "fate"], ...rows], "rllrl").join("\n")}`);
  if (columns.length > rows.length)
    print(`and ${count(columns.length - rows.length, "more column")}, which --json lists`);
  print();
}

function listed(items: readonly string[], total = items.length): string {
  const shown = items.slice(0, LISTED);
  return printable(shown.join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : ""));
}
