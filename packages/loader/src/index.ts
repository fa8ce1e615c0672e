export type { Arrays, Data, DataOptions, FileOptions, Kept, Source } from "./data.js";
export type { ColumnSummary } from "./summarise-columns.js";
export { inspectData, type Inspection, type Summary } from "./inspect-data.js";
export { readData } from "./read-data.js";
export { readModel } from "./read-model.js";
export { modelToVariables } from "./weights.js";
