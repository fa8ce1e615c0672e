export { minimizeTogether } from "./minimize-together.js";
export { fmincg, lbfgs } from "./minimize.js";
export type { MinimizeOptions, Progress, TogetherOptions } from "./options.js";
export { pauseIfDue } from "./pause.js";
export type { Evaluation, Line, LinePoint, Lines, Move, Objective, Problems } from "./problems.js";
export type { Vectors } from "./vectors.js";
export type { Minimum, Status } from "./result.js";
