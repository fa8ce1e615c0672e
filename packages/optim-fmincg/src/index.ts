export { fmincg, lbfgs, minimize, type Solver } from "./minimize.js";
export { minimizeTogether } from "./minimize-together.js";
export { pauseIfDue } from "./pause.js";
export { stepAlong } from "./problems.js";

export { backtracking } from "./backtracking.js";
export { proximal, type ProximalOptions } from "./l1/proximal.js";
export { limitedMemory } from "./limited-memory.js";
export { polakRibiere } from "./polak-ribiere.js";
export { strongWolfe, type Wolfe } from "./strong-wolfe.js";
export { anyOf, slowFall, smallGradient, type Standing, type StoppingRule } from "./stopping-rules.js";

export type { Aim, DirectionRule, Directions, Gradient, Place } from "./direction-rule.js";
export type { LineSearch, SearchEnd } from "./line-search.js";
export type { MinimizeOptions, Preconditioner, Progress, TogetherOptions } from "./options.js";
export type { Evaluation, Line, LinePoint, Lines, Move, Objective, Problems } from "./problems.js";
export type { Minimum, Status, Stop } from "./result.js";
export type { Trial } from "./trial.js";
export type { Vectors } from "./vectors.js";
