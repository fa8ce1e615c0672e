import type { Allowance } from "../limits.js";
import { isWorkbook, listZip, unzipChecked } from "../zip.js";

const isArray = ({ name }: { name: string }): boolean =>
  name.endsWith(".npy") && !name.startsWith("__MACOSX/");

/** The `.npy` files in a zip archive, by variable name. */
export function unzipArrays(bytes: Uint8Array, allowance: Allowance): [string, Uint8Array][] {
  const entries = listZip(bytes);
  if (isWorkbook(entries)) throw new Error("it is a spreadsheet, not NumPy arrays");
  if (entries.some(({ name }) => name === "content.xml" || name === "xl/workbook.bin"))
    throw new Error("it is a spreadsheet in a format that is not read. Save it as .xlsx or CSV");
  if (!entries.some(isArray)) throw new Error("it is a zip archive with no NumPy arrays. Unzip it first");
  for (const { originalSize } of entries.filter(isArray)) allowance.unpack(originalSize);
  return unzipChecked(bytes, isArray).map(([name, file]) => [name.slice(0, -".npy".length), file]);
}
