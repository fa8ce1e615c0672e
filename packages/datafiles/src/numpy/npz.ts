import { unzipSync } from "fflate";
import { reasonOf } from "../errors.js";
import type { Allowance } from "../limits.js";

/** The `.npy` files in a zip archive, by variable name. */
export function unzipArrays(bytes: Uint8Array, allowance: Allowance): [string, Uint8Array][] {
  const isArray = (name: string): boolean => name.endsWith(".npy") && !name.startsWith("__MACOSX/");
  // A first pass lists the sizes and unpacks nothing.
  const entries: { name: string; originalSize: number }[] = [];
  const unzip = (filter: (entry: (typeof entries)[number]) => boolean): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, { filter });
    } catch (cause) {
      throw new Error(`it is truncated or damaged (${reasonOf(cause)})`, { cause });
    }
  };
  unzip((entry) => entries.push(entry) < 0);
  if (entries.some(({ name }) => name === "xl/workbook.xml" || name === "content.xml")) {
    throw new Error("it is a spreadsheet. Save it as CSV");
  }
  if (!entries.some(({ name }) => isArray(name)))
    throw new Error("it is a zip archive with no NumPy arrays. Unzip it first");
  for (const { name, originalSize } of entries) if (isArray(name)) allowance.unpack(originalSize);
  return Object.entries(unzip(({ name }) => isArray(name))).map(([name, file]) => [name.slice(0, -4), file]);
}
