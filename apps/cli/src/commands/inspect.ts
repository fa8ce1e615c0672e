import { readCsv, type Dataset, type Variables } from "@tenfold/datafiles";
import { formatShape, type NumericArray, type Tensor } from "@tenfold/tensor-core";
import { askForLabel, loadData } from "../data/index.js";
import { openFile } from "../data/open.js";
import { rowsByLabel } from "../models/labels.js";
import { note, print, printJson } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, printable } from "../terminal/text.js";

interface Options {
  label?: string;
  json?: boolean;
}

interface Summary {
  name: string;
  shape: readonly number[];
  dtype: string;
  /** Null for text. JSON also makes null of a sum that is not finite. */
  sum: number | null;
  min?: number;
  max?: number;
  nan?: number;
  /** For text, the first few strings. */
  first?: readonly string[];
}

interface Report {
  format: string;
  variables: Summary[];
  refused: Variables["refused"];
  columns?: Dataset["encoding"]["columns"];
  classes?: { label: number | string; count: number }[];
}

/** How many columns, categories, classes or strings a line lists. */
const LISTED = 12;

export async function run(path: string, { label, json }: Options): Promise<void> {
  const report = await inspect(path, label);
  if (json) return printJson(report);

  print(`${printable(path)}: ${report.format}`);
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
  if (report.columns?.some(({ name, categories }) => name || categories))
    print(`Columns: ${listed(report.columns.map(describeColumn))}`);
  if (report.classes)
    print(
      `Classes: ${listed(report.classes.map((entry) => `${entry.label} (${count(entry.count, "row")})`))}`,
    );
}

async function inspect(path: string, label?: string): Promise<Report> {
  if (path === "course") return { format: "the course's digits", ...split(await loadData(path)) };
  const file = await openFile(path);
  if (!(file instanceof Uint8Array)) {
    const arrays = file.variables.map(({ name, tensor, dtype }) => summarise(name, tensor, dtype));
    const texts = file.texts.map(({ name, strings }) => summariseText(name, strings));
    return { format: file.format, variables: [...arrays, ...texts], refused: file.refused };
  }
  const dataset = await readCsv(file, { name: path, label, optionalLabel: true }).catch(askForLabel);
  for (const line of dataset.notes) note(`${path}: ${line}`);
  if (dataset.y.length === 0) note(`${path}: Name the label with --label.`);
  return { format: "table", ...split(dataset), columns: dataset.encoding.columns };
}

function split({ X, y }: Pick<Dataset, "X" | "y">): Omit<Report, "format"> {
  if (y.length === 0) return { variables: [summarise("X", X)], refused: [] };
  const classes = [...rowsByLabel(y)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([value, rows]) => ({ label: value, count: rows }));
  const labels =
    typeof y[0] === "string"
      ? summariseText("y", y as string[])
      : summarise("y", { data: Float64Array.from(y as number[]), shape: [y.length], dtype: "float64" });
  return { variables: [summarise("X", X), labels], refused: [], classes };
}

function summarise(
  name: string,
  tensor: Pick<Tensor, "data" | "shape" | "dtype">,
  dtype: string = tensor.dtype,
): Summary {
  return { name, shape: tensor.shape, dtype, ...statistics(tensor.data) };
}

function statistics(data: NumericArray): Pick<Summary, "sum" | "min" | "max" | "nan"> {
  let [sum, min, max, nan] = [0, Infinity, -Infinity, 0];
  // Summing by blocks keeps the rounding error of millions of values near that of a thousand.
  for (let start = 0; start < data.length; start += 1024) {
    const end = Math.min(start + 1024, data.length);
    let block = 0;
    for (let i = start; i < end; i++) {
      const value = data[i];
      block += value;
      if (value < min) min = value;
      if (value > max) max = value;
      if (Number.isNaN(value)) nan++;
    }
    sum += block;
  }
  return nan === data.length ? { sum, nan } : { sum, min, max, nan };
}

function summariseText(name: string, strings: readonly string[]): Summary {
  return { name, shape: [strings.length], dtype: "text", sum: null, first: strings.slice(0, 3) };
}

function describeColumn(
  { name, role, categories }: Dataset["encoding"]["columns"][number],
  j: number,
): string {
  const remark = role !== "feature" ? role : categories && count(categories.length, "category", "categories");
  return `${name || j + 1}${remark ? ` (${remark})` : ""}`;
}

function listed(items: readonly string[], total = items.length): string {
  const shown = items.slice(0, LISTED);
  return printable(shown.join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : ""));
}
