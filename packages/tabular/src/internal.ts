// What the loader and the command are built from. It may change in any release.
export { assemble } from "./assemble.js";
export { encodeTable } from "./encode-table.js";
export { isLabel } from "./encoding.js";
export { AmbiguousDateError } from "./kinds/dates.js";
export { typedLabel } from "./labels.js";
export { TrainingTable } from "./training-table.js";
