import { assertFinite, toMatrix, type TensorLike } from "@tenfold/tensor-core";
import { explained } from "./errors.js";
import type { Table } from "./table/table.js";
import { toDataset, type Dataset, type TableOptions } from "./table/to-dataset.js";

/** Splits a matrix that has its labels in one column into X and y, as `readCsv` does a file with no header. */
export function splitMatrix(matrix: TensorLike, options: TableOptions = {}): Dataset {
  const { name = "splitMatrix" } = options;
  const table = matrixTable(matrix, name);
  try {
    return toDataset(table, options);
  } catch (error) {
    throw explained(name, error);
  }
}

export function matrixTable(matrix: TensorLike, name: string): Table {
  const tensor = toMatrix(matrix, name);
  assertFinite(tensor, name);
  return { rows: tensor.rows, width: tensor.columns, values: tensor.data, texts: new Map(), notes: [] };
}
