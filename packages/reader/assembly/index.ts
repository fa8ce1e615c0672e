// The reader's passes over pixels. As JavaScript, they would take V8 longer to optimise than a folder of fields takes to
// read. Nothing here checks an index or frees memory: src/passes.ts forgets it all after each job.
export { beamSearch } from "./beam-search";
export { forget, newLine, newPlane, newReals } from "./buffers";
export { fillBehind, greyRows } from "./grey";
export { normalise, withMargin } from "./normalise";
export { relief } from "./relief";
export { resize } from "./resize";
export { sample } from "./sample";
