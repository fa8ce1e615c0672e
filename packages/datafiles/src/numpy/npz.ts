import { unzipSync, type UnzipFileInfo } from "fflate";
import { reasonOf } from "../errors.js";
import type { Allowance } from "../limits.js";

const isArray = ({ name }: UnzipFileInfo): boolean => name.endsWith(".npy") && !name.startsWith("__MACOSX/");

/** The `.npy` files in a zip archive, by variable name. */
export function unzipArrays(bytes: Uint8Array, allowance: Allowance): [string, Uint8Array][] {
  // A first pass lists the sizes and unpacks nothing.
  const entries: UnzipFileInfo[] = [];
  unzip(bytes, (entry) => entries.push(entry) < 0);
  if (entries.some(({ name }) => name === "xl/workbook.xml" || name === "content.xml")) {
    throw new Error("it is a spreadsheet. Save it as CSV");
  }
  if (!entries.some(isArray)) throw new Error("it is a zip archive with no NumPy arrays. Unzip it first");
  for (const { originalSize } of entries.filter(isArray)) allowance.unpack(originalSize);
  return Object.entries(unzip(bytes, isArray)).map(([name, file]) => [name.slice(0, -".npy".length), file]);
}

function unzip(bytes: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    throw new Error(`it is truncated or damaged (${reasonOf(cause)})`, { cause });
  }
}
