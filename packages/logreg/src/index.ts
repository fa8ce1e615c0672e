export { lrCostFunction, oneVsAll, predictOneVsAll, sigmoid } from "./course.js";
export { fitLogistic } from "./fit-logistic.js";
export type { LogisticOptions } from "./options.js";
