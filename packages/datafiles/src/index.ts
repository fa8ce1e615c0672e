export { UnclearLabelError } from "./errors.js";
export { formatOf } from "./format-of.js";
export { readCsv, type CsvOptions } from "./read-csv.js";
export { readIdx } from "./read-idx.js";
export { readNumpy } from "./read-numpy.js";
export { splitMatrix } from "./split-matrix.js";
export { featureNames, type Column, type Encoding } from "./table/encoding.js";
export type { Dataset, TableOptions } from "./table/to-dataset.js";
export type { Bytes } from "./unpack.js";
export type { RefusedVariable, TextVariable, Variable, Variables } from "./variables.js";

// What the readers of further formats, such as matfile's, are built from.
export { reading, reasonOf, truncated } from "./errors.js";
export { inflate, inflateChunks } from "./inflate.js";
export { Allowance, MAX_BYTES, sizeOf } from "./limits.js";
export { bytesPerValue, readNumbers, type StoredType } from "./numbers.js";
export { opening, unpack } from "./unpack.js";
export { stemOf } from "./variables.js";
