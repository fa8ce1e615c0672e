// The reader's passes over pixels. As JavaScript, they would take V8 longer to optimise than a folder of fields takes to
// read. Nothing here checks an index or frees memory: src/passes.ts forgets it all after each job.
export { withoutBand } from "./bands";
export { beamSearch, gapsIn } from "./beam-search";
export { forget, newIntegers, newLine, newPlane, newReals } from "./buffers";
export { eraseRule, paintCourse } from "./erase";
export { fillBehind, greyRows } from "./grey";
export { contrast, divide } from "./ink";
export { histogram, levelAt } from "./levels";
export { describeMark, findMarks } from "./marks";
export { close, dilate, invert } from "./morphology";
export { normalise, withMargin } from "./normalise";
export { findPens } from "./pens";
export { resize } from "./resize";
export { findSegments } from "./segments";
export { inkedColumns, pickColumns, sample } from "./strips";
