export { classify, type Classification } from "./classify.js";
export { crossValidate, type FoldFit } from "./cross-validate.js";
export type { CrossValidation, CrossValidationOptions, HeldOutScore } from "./held-out.js";
export { inCourseForm } from "./equivalent.js";
export { evaluate, type Evaluation, type Metrics } from "./evaluate.js";
export type { Fit, FitOptions, FitProgress, FitStatus } from "./fit.js";
export type { Label, Labels } from "./labels.js";
export type { FarColumn, Layer } from "./layers.js";
export { accuracy, classReport, confusionMatrix, logLoss } from "./metrics.js";
export type { ClassReport, Confusion, Scores } from "./metrics.js";
export { loadModel, saveModel } from "./model-file.js";
export type { ImageLayout, ModelInput, SparseInput, Pictures } from "./model-input.js";
export { permutationImportance, type Importance, type ImportanceOptions } from "./permutation-importance.js";
export { conformPictures } from "./pictures/conform.js";
export { describePictures } from "./pictures/describe.js";
export { Model, type ModelKind, type ModelParts, type PredictOptions } from "./model.js";
export { averagePrecision, rocAuc, thresholdCurve, type Curve, type Ranking } from "./ranking.js";
export type { WeightOptions } from "./row-weights.js";
export {
  stratifiedFolds,
  stratifiedSplit,
  type FoldOptions,
  type Split,
  type SplitOptions,
} from "./splits.js";
export { toTfjsLayers, type LayersArtifacts } from "./tfjs-layers.js";
export { fromThetas, toThetas } from "./thetas.js";
export { trainingSet, type TrainingSet } from "./training-set.js";
export { effectiveRows, oneHot } from "./one-hot.js";
export { courseLabels } from "./course-labels.js";
export { isSafetensors } from "./safetensors.js";
export { optionChecker } from "./option-checker.js";
