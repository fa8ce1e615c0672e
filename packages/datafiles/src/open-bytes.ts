import { reading } from "./errors.js";
import { formatOf } from "./format-of.js";
import { readIdx } from "./read-idx.js";
import { readNumpy } from "./read-numpy.js";
import { readSparseText } from "./sparse/read-sparse-text.js";
import { opening, unpack, type Bytes } from "./unpack.js";
import type { FileFormat, Variables } from "./variables.js";

/** Some of these are text, and must not pass for a table. */
const MAT_SIGNATURE = /^(MATLAB \d|# Created by Octave|Octave-1-|\x89HDF)/;

interface OpenOptions {
  formats?: readonly FileFormat[];
  charset?: string;
  /** Leaves a sparse ARFF file for `readTable`, as a dense one is. */
  asTable?: boolean;
}

/** A file's arrays, or its unpacked bytes if it is a table, for `readTable`. The contents decide, and then the name. */
export async function openBytes(
  input: Bytes,
  name: string,
  { formats = [], charset, asTable }: OpenOptions = {},
): Promise<Variables | Uint8Array> {
  const bytes = await reading(name, () => unpack(input));
  const endsIn = (ending: string): boolean => new RegExp(`(${ending})(\\.gz)?$`, "i").test(name);
  const format = formatOf(bytes);
  if (!format) {
    for (const read of formats) {
      const file = await read(bytes, name);
      if (file) return file;
    }
    if (MAT_SIGNATURE.test(opening(bytes, 20)) || endsIn("\\.mat")) {
      throw new Error(
        `${name}: a MATLAB or Octave file needs \`formats: [matFiles]\`, from @tenfold/matfile.`,
      );
    }
  }
  if (format === "idx" || (!format && endsIn("-ubyte|\\.idx"))) {
    const tensor = await readIdx(bytes, { name });
    const variable = { name: tensor.shape.length === 1 ? "y" : "X", tensor, dtype: tensor.dtype };
    return { format: "IDX", variables: [variable], texts: [], refused: [] };
  }
  if (opening(bytes, 2) === "PK" && format) {
    const { isWorkbook, listZip } = await import("./zip.js");
    if (await reading(name, async () => isWorkbook(listZip(bytes)))) return bytes;
  }
  if (format === "numpy" || endsIn("\\.np[yz]")) return readNumpy(bytes, { name });
  return (await reading(name, () => readSparseText(bytes, charset, asTable))) ?? bytes;
}
