// What the command shares with this package. It may change in any release.
export { areCourseLabels } from "./check-labels.js";
export { holdsOnlyWeights, thetasIn } from "./weights.js";
export { readBytes } from "./node/read-bytes.js";
