export { assertGradient, checkGradient } from "./check-gradient.js";
export type { CheckOptions } from "./check-gradient.js";
export { computeNumericalGradient } from "./compute-numerical-gradient.js";
export type { Names } from "./names.js";
export type { Cost, Objective } from "./objective.js";
export type { GradientCheck, GradientEntry } from "./report.js";
