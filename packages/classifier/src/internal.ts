// What Tenfold's models share, and users do not need. It may change in any release.
export { forward, layerScores, toEngine, type DenseLayer, type Units } from "./dense-layers.js";
export { withOutputPerClass } from "./equivalent.js";
export { lossesOf } from "./evaluate.js";
export { noteFarColumns } from "./far-columns.js";
export { foldScaling, unfoldScaling } from "./fold-scaling.js";
export { heldOut } from "./held-out.js";
export { isSmooth } from "./pictures/is-smooth.js";
export { selectSet, withoutWeightless } from "./training-set.js";
