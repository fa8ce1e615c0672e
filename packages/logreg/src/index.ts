export { lrCostFunction, oneVsAll, predictOneVsAll, sigmoid } from "./course.js";
export { explainLogistic } from "./explain/index.js";
export type { Coefficient, Explanation, ExplainOptions } from "./explain/index.js";
export { fitLogistic } from "./fit-logistic.js";
export type { LogisticOptions } from "./options.js";
