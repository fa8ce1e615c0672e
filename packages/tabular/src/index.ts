export type { Encoded, EncodeOptions } from "./encode-table.js";
export { encodingOf } from "./encoding.js";
export type {
  CategoryColumn,
  DateColumn,
  DateOrder,
  FeatureColumn,
  IgnoredColumn,
  LabelColumn,
  NumberColumn,
  TableColumn,
  TableEncoding,
  TextColumn,
} from "./encoding.js";
export { explain, type ModelExplanation } from "./explain.js";
export { featuresOf, type Feature } from "./features.js";
export type { FitterOptions } from "./fit-rows.js";
export { toOnnx } from "./to-onnx.js";
export { loadTableModel, TableModel, type Input, type LabelOf } from "./table-model.js";
export { crossValidateTable, trainTable, type TableFit, type TableOptions } from "./train-table.js";
export type { EncodingOptions, TrainingTable } from "./training-table.js";
