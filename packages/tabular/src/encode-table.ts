import type { Label } from "@tenfold/classifier";
import {
  distinctCells,
  labelNote,
  listed,
  matchColumns,
  quoted,
  titleOf,
  type LabelOptions,
  type Table,
} from "@tenfold/datafiles/internal";
import type { Examples } from "@tenfold/tensor-core";
import { assemble } from "./assemble.js";
import { isFeature, isLabel, type TableEncoding } from "./encoding.js";
import { CategoryCells } from "./kinds/categories.js";
import { labelledRows, noteUnlabelled, type Labelled } from "./labels.js";
import { countGaps, noteGaps, openColumns, partsOf, type DateOptions } from "./open-columns.js";
import { allRows } from "./parts.js";

export interface EncodeOptions extends DateOptions {
  /** Leaves out the rows that have no label, as scoring needs. By default X has a row for each row. */
  readonly labelledOnly?: boolean;
}

export interface Encoded {
  readonly X: Examples;
  /** Empty unless every row of X has a label. */
  readonly y: Label[];
  /** What was assumed or changed, as sentences for a user. */
  readonly notes: string[];
}

/** A table in the form that a model was trained on. Its errors are bare reasons. */
export function encodeTable(
  table: Table,
  encoding: TableEncoding,
  options: EncodeOptions & LabelOptions,
): Encoded {
  const { features, label } = matchColumns(table, encoding, options.label);
  const labelled = label === undefined ? undefined : readLabels(table, label, encoding, options);
  const { rows, y } = labelled ?? { rows: allRows(table.rows), y: [] };

  const columns = encoding.columns.filter(isFeature);
  const sources = columns.map((trained, k) => ({ j: features[k], kind: trained.kind, trained }));
  const cells = openColumns(table, sources, options);
  noteGaps(
    table,
    sources,
    cells.map((own) => countGaps(own, rows)),
  );
  columns.forEach((column, k) => {
    const own = cells[k];
    if (column.kind !== "category" || !(own instanceof CategoryCells)) return;
    const unseen = listed(own.unseen(column).map(quoted), 5);
    const fate =
      column.pooled.length > 0 ? "pooled with the rare categories" : "taken as none of its categories";
    if (unseen)
      table.notes.push(`Column ${titleOf(table, features[k])} has ${unseen}, not seen in training: ${fate}.`);
  });
  return { X: assemble(partsOf(columns, cells), rows), y, notes: table.notes };
}

function readLabels(
  table: Table,
  j: number,
  { columns }: TableEncoding,
  { labelledOnly, optionalLabel }: EncodeOptions & LabelOptions,
): Labelled | undefined {
  let labelled: Labelled;
  try {
    labelled = labelledRows(table, j, distinctCells(table, j), columns.find(isLabel)?.categories);
  } catch (error) {
    // A fault in the labels is no reason not to predict.
    if (optionalLabel) return undefined;
    throw error;
  }
  // A file to predict for often has the label's column, with nothing in it.
  if (labelled.y.length === 0 || (labelled.y.length < table.rows && !labelledOnly)) return undefined;
  table.notes.unshift(labelNote(table, j));
  noteUnlabelled(table, labelled);
  return labelled;
}
