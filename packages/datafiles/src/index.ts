export { readIdx } from "./read-idx.js";
export type { Bytes } from "./unpack.js";
export type { RefusedVariable, TextVariable, Variable, Variables } from "./variables.js";

// What the readers of further formats, such as matfile's, are built from.
export { reading, reasonOf, truncated } from "./errors.js";
export { inflate } from "./inflate.js";
export { Allowance, MAX_BYTES, sizeOf } from "./limits.js";
export { bytesPerValue, readNumbers, type StoredType } from "./numbers.js";
export { opening, unpack } from "./unpack.js";
