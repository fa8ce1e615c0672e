export {
  checkNNGradients,
  nnCostFunction,
  predict,
  randInitializeWeights,
  sigmoidGradient,
} from "./course.js";
export { fitNetwork } from "./fit-network.js";
export type { NetworkOptions } from "./options.js";
export * from "./conv/index.js";
