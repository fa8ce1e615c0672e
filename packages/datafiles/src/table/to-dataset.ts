// The plain encoding, which models of format version 1 hold: numbers as they are, categories one-hot, and no gaps.
// @tenfold/tabular adds to it, and shares its choice of label, keys, categories and matching of columns.
import type { Tensor } from "@tenfold/tensor-core";
import { distinctCells } from "./distinct.js";
import { checkCells, encodeFeatures } from "./encode.js";
import { assertPlain, type Encoding } from "./encoding.js";
import { labelNote, labelsOf, textClasses } from "./labels.js";
import { learnEncoding, type RoleOptions } from "./learn-encoding.js";
import { matchColumns, type Sources } from "./match-columns.js";
import { PlacedError, quoted, type Table } from "./table.js";

export interface TableOptions extends RoleOptions {
  /** Opens each error. */
  name?: string;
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

export function toDataset(table: Table, options: TableOptions): Dataset {
  const { encoding: given, optionalLabel } = options;
  if (given) assertPlain(given);
  let encoding = given ?? learnEncoding(table, options);
  const sources = given ? matchColumns(table, encoding, options.label) : ownColumns(encoding);
  const features = encoding.columns.filter(({ role }) => role === "feature");
  checkCells(table, features, sources.features);
  let y: Dataset["y"] = [];
  try {
    if (sources.label !== undefined) {
      const { labels, categories } = readLabels(table, sources.label, given);
      y = labels;
      if (!given && categories) {
        const columns = encoding.columns.with(sources.label, {
          ...encoding.columns[sources.label],
          categories,
        });
        encoding = { ...encoding, columns };
      }
    }
  } catch (error) {
    // A fault in the labels is no reason not to predict.
    if (!given || !optionalLabel) throw error;
  }
  return { X: encodeFeatures(table, features, sources.features), y, encoding, notes: table.notes };
}

function readLabels(
  table: Table,
  j: number,
  given?: Encoding,
): { labels: Dataset["y"]; categories?: readonly string[] } {
  const cells = distinctCells(table, j);
  // A file to predict for often has the label's column, with nothing in it.
  if (given && cells.gaps.every(Boolean)) return { labels: [] };
  const trained = given?.columns.find(({ role }) => role === "label");
  const categories = trained ? trained.categories : textClasses(table, j, cells);
  const distinct = labelsOf(table, j, cells, categories);
  const gap = distinct.indexOf(undefined);
  if (gap >= 0) {
    const fault = cells.strings[gap] ? `${quoted(cells.strings[gap])} is not a label` : "the cell is empty";
    throw new PlacedError(table, cells.codes.indexOf(gap), j, `${fault}. Fill it in or remove the row`);
  }
  table.notes.unshift(labelNote(table, j));
  const labels = Array.from({ length: table.rows }, (_, i) => distinct[cells.codes[i]]);
  return { labels: labels as Dataset["y"], categories };
}

function ownColumns({ columns }: Encoding): Sources {
  const withRole = (wanted: string): number[] =>
    columns.flatMap(({ role }, j) => (role === wanted ? [j] : []));
  return { features: withRole("feature"), label: withRole("label")[0] };
}
