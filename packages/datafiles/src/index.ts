export { UnclearLabelError } from "./errors.js";
export { formatOf } from "./format-of.js";
export { readCsv, type CsvOptions } from "./read-csv.js";
export { readIdx } from "./read-idx.js";
export { readNumpy } from "./read-numpy.js";
export { splitMatrix } from "./split-matrix.js";
export { featureNames, type Column, type Encoding } from "./table/encoding.js";
export type { Dataset, TableOptions } from "./table/to-dataset.js";
export type { Bytes } from "./unpack.js";
export type {
  Attribute,
  FileFormat,
  RefusedVariable,
  SparseVariable,
  TextVariable,
  Variable,
  Variables,
} from "./variables.js";

// The first release documented these here. They belong to ./internal.
export { Allowance, inflate, readNumbers, unpack } from "./internal.js";
