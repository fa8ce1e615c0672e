import { isArff, isLibsvm } from "../text/signatures.js";
import type { Variables } from "../variables.js";

/** Enough for the comments that open a file, and some rows. */
const HEAD_BYTES = 2 ** 17;

/** A LIBSVM or sparse ARFF file. Undefined for any other. */
export async function readSparseText(
  bytes: Uint8Array,
  charset?: string,
  arffAsTable = false,
): Promise<Variables | undefined> {
  // Their syntax is ASCII, which this finds in UTF-16 too.
  const head = new TextDecoder().decode(
    bytes.subarray(0, HEAD_BYTES).filter((byte) => byte > 0 && byte < 128),
  );
  const arff = isArff(head);
  if (arff ? arffAsTable : !isLibsvm(head)) return undefined;
  const { text } = await (await import("../text/decode.js")).decode(bytes, charset);
  return arff
    ? (await import("../arff/arff-sparse.js")).arffSparse(text)
    : (await import("./libsvm.js")).parseLibsvm(text);
}
