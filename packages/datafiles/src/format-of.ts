import { NPY_SIGNATURE } from "./numpy/npy.js";
import { isIdx } from "./read-idx.js";
import { opening } from "./unpack.js";

/** Which reader unpacked bytes are for, by their signature. A table of text has none. */
export function formatOf(bytes: Uint8Array): "idx" | "numpy" | undefined {
  if (isIdx(bytes)) return "idx";
  const start = opening(bytes, NPY_SIGNATURE.length);
  return start === NPY_SIGNATURE || start.startsWith("PK\x03\x04") ? "numpy" : undefined;
}
