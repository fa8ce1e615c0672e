export { readMat } from "./read-mat.js";
