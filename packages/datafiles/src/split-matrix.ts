import { assertFinite, toMatrix, type TensorLike } from "@tenfold/tensor-core";
import { explained } from "./errors.js";
import { toDataset, type Dataset, type TableOptions } from "./table/to-dataset.js";

/** Splits a matrix that has its labels in one column into X and y, as `readCsv` does a file with no header. */
export function splitMatrix(matrix: TensorLike, options: TableOptions = {}): Dataset {
  const { name = "splitMatrix" } = options;
  const tensor = toMatrix(matrix, name);
  assertFinite(tensor, name);
  const table = {
    rows: tensor.rows,
    width: tensor.columns,
    values: tensor.data,
    texts: new Map(),
    notes: [],
  };
  try {
    return toDataset(table, options);
  } catch (error) {
    throw explained(name, error);
  }
}
