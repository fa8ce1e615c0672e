import { UnclearLabelError } from "../errors.js";
import { chooseLabel, examine, findColumn, isLabelName, requireColumn } from "./choose-label.js";
import type { Encoding } from "./encoding.js";
import { keyOf, listed, quoted, titleOf, type Table } from "./table.js";

/** Where a table holds each of an encoding's features, in order, and its label. */
export interface Sources {
  features: number[];
  label?: number;
}

/** Fewer rows than this may well be all of one class. */
const TELLING_ROWS = 50;

/** Matches by name where both files have names, and otherwise by position. */
export function matchColumns(table: Table, encoding: Encoding, label?: string | number | false): Sources {
  const sources = table.names && encoding.header ? byName(table, table.names, encoding) : undefined;
  // The label's name is often passed again for a file that has no such column.
  const absent = typeof label === "string" && findColumn(table, label) === undefined;
  const trained =
    absent && encoding.columns.some(({ name, role }) => role === "label" && keyOf(name) === keyOf(label));
  const given = label === undefined || label === false || trained ? undefined : requireColumn(table, label);
  const matched = sources
    ? { ...sources, label: given ?? sources.label }
    : byPosition(table, encoding, given);
  if (matched.label !== undefined && matched.features.includes(matched.label)) {
    throw new UnclearLabelError(
      `column ${titleOf(table, matched.label)} is one of the model's inputs, so it cannot be the label`,
    );
  }
  return label === false ? { features: matched.features } : matched;
}

/** The words of a training file, which tell the header of a later file from a row of its data, and its `lone` input. */
export function knownWords({ header, columns }: Encoding): {
  names: string[];
  categories: string[];
  lone?: "text" | "value";
} {
  const [first, ...others] = columns.filter(({ role }) => role === "feature");
  return {
    lone: others.length > 0 ? undefined : "vocabulary" in first ? "text" : "value",
    names: header ? columns.map(({ name }) => name) : [],
    categories: columns.flatMap(({ categories = [] }) => categories),
  };
}

function byName(table: Table, names: string[], { columns }: Encoding): Sources {
  const taken = new Set<number>();
  const finder = (form: (name: string) => string): ((name: string) => number | undefined) => {
    const places = new Map<string, number[]>();
    names.forEach((name, j) => places.get(form(name))?.push(j) ?? places.set(form(name), [j]));
    return (name) => {
      const place = places.get(form(name))?.find((j) => !taken.has(j));
      if (place !== undefined) taken.add(place);
      return place;
    };
  };
  // Exact names go first, so that columns x and X each keep their own. Equal names match in order.
  const [exactly, loosely] = [finder((name) => name), finder((name) => keyOf(name).replace(/[ _.-]/g, ""))];
  const places = columns
    .map(({ name }) => exactly(name))
    .map((place, k) => place ?? loosely(columns[k].name));

  const missing = columns.filter(({ role }, k) => role === "feature" && places[k] === undefined);
  if (missing.length > 0) {
    const lacking = `${missing.length > 1 ? "columns" : "column"} ${listed(missing.map(({ name }) => quoted(name)))}`;
    throw new Error(
      `it lacks the ${lacking}, which the model needs. Its columns are ${listed(names.map(quoted))}`,
    );
  }
  const spare = names.flatMap((_, j) => (taken.has(j) ? [] : [j]));
  const label =
    places[columns.findIndex(({ role }) => role === "label")] ?? spare.find((j) => isLabelName(names[j]));
  const unused = spare.filter((j) => j !== label).map((j) => `column ${titleOf(table, j)}`);
  if (unused.length > 0) table.notes.push(`Not used by the model: ${listed(unused)}.`);
  return { features: places.filter((_, k) => columns[k].role === "feature") as number[], label };
}

/** The table may be laid out as the training file was, with or without its label and its ignored columns. */
function byPosition(table: Table, { columns, header }: Encoding, given?: number): Sources {
  const all = Array.from({ length: table.width }, (_, j) => j);
  const count = columns.filter(({ role }) => role === "feature").length;
  if (header)
    table.notes.push("It has no header, so its columns are taken in the order of the training file.");
  const without = (label: number): Sources => ({ features: all.filter((j) => j !== label), label });
  if (given !== undefined && table.width === count + 1) return without(given);

  const layouts = [
    ["feature", "label", "ignored"],
    ["feature", "ignored"],
    ["feature", "label"],
    ["feature"],
  ];
  const roles = layouts
    .map((kept) => columns.map(({ role }) => role).filter((role) => kept.includes(role)))
    .find((layout) => layout.length === table.width);
  if (!roles) {
    if (table.width === count + 1) return without(chooseLabel(table, all));
    throw new Error(
      `it has ${table.width} columns, but the model needs ${count}, or ${count + 1} with the label`,
    );
  }
  const label = roles.indexOf("label");
  if (label >= 0 && table.width === count + 1) {
    // The label may be at the other end, as Kaggle's layout is to the course's.
    const named = table.names?.findIndex((name) => name.length > 1 && isLabelName(name)) ?? -1;
    if (named >= 0) return without(named);
    const other = label === 0 ? table.width - 1 : 0;
    if (
      table.rows >= TELLING_ROWS &&
      !examine(table, label).plausible &&
      examine(table, other).plausible &&
      examine(table, other).classes <= 20
    ) {
      throw new UnclearLabelError(
        `the training file's label was column ${label + 1}, but here column ${other + 1} looks like the label`,
      );
    }
  }
  return {
    features: all.filter((j) => roles[j] === "feature"),
    label: given ?? (label < 0 ? undefined : label),
  };
}
