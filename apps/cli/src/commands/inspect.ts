import type { Column } from "@tenfold/datafiles";
import { inspectData } from "@tenfold/loader";
import { inspectFile } from "@tenfold/loader/node";
import { formatShape } from "@tenfold/tensor-core";
import { load } from "../load.js";
import { note, print, printJson } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { count, printable } from "../terminal/text.js";

interface Options {
  label?: string;
  ignore?: string[];
  json?: boolean;
}

/** How many columns, categories, classes or strings a line lists. */
const LISTED = 12;

export async function run(path: string, { label, ignore, json }: Options): Promise<void> {
  const report = await load(path, { label, ignore }, inspectFile, inspectData);
  if (path === "course") report.format = "the course's digits";
  if (report.columns && !report.classes) note(`${path}: Name the label with --label.`);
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

function describeColumn({ name, role, categories }: Column, j: number): string {
  const remark = role !== "feature" ? role : categories && count(categories.length, "category", "categories");
  return `${name || j + 1}${remark ? ` (${remark})` : ""}`;
}

function listed(items: readonly string[], total = items.length): string {
  const shown = items.slice(0, LISTED);
  return printable(shown.join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : ""));
}
