import { readFileSync, statSync } from "node:fs";
import { formatOf, MAX_BYTES, readIdx, reading, readNumpy, unpack, type Variables } from "@tenfold/datafiles";

const REASONS: Record<string, string | undefined> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder, not a file",
  EACCES: "it may not be read",
};

export function readBytes(path: string): Promise<Uint8Array> {
  return reading(path, async () => {
    try {
      if (statSync(path).size > MAX_BYTES) throw new RangeError("it is larger than the limit of 2 GiB");
      // One read, where the asynchronous call makes one for each half megabyte.
      return readFileSync(path);
    } catch (cause) {
      const reason = REASONS[(cause as NodeJS.ErrnoException).code ?? ""];
      throw reason ? new Error(reason, { cause }) : cause;
    }
  });
}

/** A file's arrays, or its unpacked bytes if it is a table of text. The contents decide, and then the name. */
export async function openFile(path: string): Promise<Variables | Uint8Array> {
  const packed = await readBytes(path);
  const bytes = await reading(path, () => unpack(packed));
  const name = path.toLowerCase().replace(/\.gz$/, "");
  const format = formatOf(bytes);
  if (!format) {
    const { matFormatOf, readMat } = await import("@tenfold/matfile");
    if (matFormatOf(bytes) || name.endsWith(".mat")) return readMat(bytes, path);
  }
  if (format === "idx" || (!format && /(-ubyte|\.idx)$/.test(name))) {
    const tensor = await readIdx(bytes, path);
    const variable = { name: tensor.shape.length === 1 ? "y" : "X", tensor, dtype: tensor.dtype };
    return { format: "IDX", variables: [variable], texts: [], refused: [] };
  }
  return format === "numpy" || /\.np[yz]$/.test(name) ? readNumpy(bytes, path) : bytes;
}
