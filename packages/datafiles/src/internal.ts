// What Tenfold's other packages are built from. It may change in any release.
export { nameIn, reading, reasonOf, truncated, type Naming } from "./errors.js";
export { inflate, inflateChunks } from "./inflate.js";
export { Allowance, MAX_BYTES, sizeOf } from "./limits.js";
export { bytesPerValue, readNumbers, type StoredType } from "./numbers.js";
export { openBytes } from "./open-bytes.js";
export { readTable, type ReadTableOptions } from "./read-table.js";
export {
  hasLeadingZeros,
  listed,
  tally,
  writtenColumn,
  type Table,
  type WrittenColumn,
} from "./table/table.js";
export { opening, unpack } from "./unpack.js";
export { stemOf } from "./variables.js";
