import type { NumericArray } from "../dtypes.js";
import { node } from "../platform/node.js";

/** Fewer values do not repay the making of a Buffer. */
const MANY = 2048;

/**
 * Copies values into or out of the kernels' memory. V8's `set` moves shared memory a word at a time, and Node's `fill`
 * is twice as fast.
 */
export function copyValues(from: NumericArray, to: Float64Array): void {
  if (!node || from.length < MANY || !(from instanceof Float64Array)) return to.set(from);
  const bytes = new Uint8Array(from.buffer, from.byteOffset, from.byteLength);
  node.getBuiltinModule("node:buffer").Buffer.from(to.buffer, to.byteOffset, from.byteLength).fill(bytes);
}
