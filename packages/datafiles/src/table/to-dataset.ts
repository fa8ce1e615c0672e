import type { Tensor } from "@tenfold/tensor-core";
import { UnclearLabelError } from "../errors.js";
import { categoriesOf, holdsCategories } from "./categories.js";
import { checkCells, encodeFeatures, encodeLabels } from "./encode.js";
import type { Column, Encoding } from "./encoding.js";
import { learnEncoding } from "./learn-encoding.js";
import { matchColumns, type Sources } from "./match-columns.js";
import { columnOf, NO_LABEL, titleOf, type Table } from "./table.js";

export interface TableOptions {
  /** Opens each error. */
  name?: string;
  /** A column's name, its number from 1, `first` or `last`; or false for none. By default it is worked out. */
  label?: string | number | false;
  /** Gives an empty `y`, not an error, where the label is unclear or, with `encoding`, faulty. */
  optionalLabel?: boolean;
  /** Columns to leave out, by name or number. */
  ignore?: readonly (string | number)[];
  /** The training file's encoding, to give X the same columns. The label may then be absent. */
  encoding?: Encoding;
}

export interface Dataset {
  /** One row for each example. It is uint8 where every cell of a CSV fits in a byte, and otherwise float64. */
  readonly X: Tensor;
  /** Numbers or strings. Empty where the file has no labels. */
  readonly y: (number | string)[];
  readonly encoding: Encoding;
  /** What was assumed about the file, as sentences for its user. */
  readonly notes: string[];
}

/** Fractions with more distinct values than this are measurements. */
const MOST_FRACTIONAL_CLASSES = 20;

export function toDataset(table: Table, options: TableOptions): Dataset {
  const { encoding: given, optionalLabel } = options;
  const encoding = given ?? learnEncoding(table, options);
  const sources = given ? matchColumns(table, encoding, options.label) : ownColumns(encoding);
  const features = encoding.columns.filter(({ role }) => role === "feature");
  checkCells(table, features, sources.features);
  let y: Dataset["y"] = [];
  try {
    if (sources.label !== undefined) y = readLabels(table, encoding, sources.label, Boolean(given));
  } catch (error) {
    // A fault in the labels is no reason not to predict.
    if (!given || !optionalLabel) throw error;
  }
  return { X: encodeFeatures(table, features, sources.features), y, encoding, notes: table.notes };
}

function readLabels(table: Table, { columns }: Encoding, source: number, mayBeBlank: boolean): Dataset["y"] {
  const cells = columnOf(table, source);
  // A file to predict for often has the label's column, with nothing in it.
  if (mayBeBlank && cells.every((cell) => typeof cell === "string" && (cell === "" || NO_LABEL.test(cell))))
    return [];

  const own = (): Column => ({
    name: "",
    role: "label",
    categories: holdsCategories(cells) ? categoriesOf(cells) : undefined,
  });
  const label = columns.find(({ role }) => role === "label") ?? own();
  checkCells(table, [label], [source]);
  const title = titleOf(table, source);
  const fraction = label.categories ? undefined : cells.find((cell) => !Number.isInteger(cell));
  if (fraction !== undefined && new Set(cells).size > MOST_FRACTIONAL_CLASSES) {
    throw new UnclearLabelError(`column ${title} holds measurements, such as ${fraction}, not classes`);
  }
  table.notes.unshift(`The label is column ${title}${table.names ? "" : ` of ${table.width}`}.`);
  return encodeLabels(cells, label);
}

function ownColumns({ columns }: Encoding): Sources {
  const withRole = (wanted: string): number[] =>
    columns.flatMap(({ role }, j) => (role === wanted ? [j] : []));
  return { features: withRole("feature"), label: withRole("label")[0] };
}
