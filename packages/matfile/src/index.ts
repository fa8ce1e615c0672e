export { matFiles, matFormatOf, readMat } from "./read-mat.js";
export { writeMat, type Writable } from "./write-mat.js";
