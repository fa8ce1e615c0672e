// What Tenfold's other packages are built from. It may change in any release.
export { explained, nameIn, reading, reasonOf, truncated, OptionError, type Naming } from "./errors.js";
export { inflate, inflateChunks } from "./inflate.js";
export { Allowance, MAX_BYTES, sizeOf } from "./limits.js";
export { bytesPerValue, readNumbers, type StoredType } from "./numbers.js";
export { openBytes } from "./open-bytes.js";
export { readTable, type ReadTableOptions } from "./read-table.js";
export { matrixTable } from "./split-matrix.js";
export { categoriesOf, categoryFinder, holdsCategories, truthOf } from "./table/categories.js";
export { findLabel, isLabelName, requireColumn, type LabelOptions } from "./table/choose-label.js";
export { distinctCells, everyNumber, wordsIn, type Distinct } from "./table/distinct.js";
export { hasIdName, isMostlyDistinct, keysAmong } from "./table/keys.js";
export { labelNote, labelsOf, textClasses } from "./table/labels.js";
export { isMargin, learnEncoding } from "./table/learn-encoding.js";
export { knownWords, matchColumns } from "./table/match-columns.js";
export { toDataset } from "./table/to-dataset.js";
export {
  hasLeadingZeros,
  isMissing,
  keyOf,
  listed,
  noteColumns,
  PlacedError,
  quoted,
  tally,
  titleOf,
  writtenColumn,
  type Table,
  type WrittenColumn,
} from "./table/table.js";
export { opening, unpack } from "./unpack.js";
export { stemOf } from "./variables.js";
