import CRC32 from "crc-32";
import { unzipSync, type UnzipFileInfo } from "fflate";
import { reasonOf } from "../errors.js";
import type { Allowance } from "../limits.js";

const [END_OF_DIRECTORY, ZIP64_LOCATOR] = [0x504b0506, 0x504b0607];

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
  const sums = checksumsIn(bytes, entries);
  return Object.entries(unzip(bytes, isArray)).map(([name, file]) => {
    if (CRC32.buf(file) !== sums.get(name)) throw new Error(`it is damaged: ${name} fails its checksum`);
    return [name.slice(0, -".npy".length), file];
  });
}

/** fflate neither checks nor shows the checksums. They are in the central directory, which it has just listed. */
function checksumsIn(bytes: Uint8Array, entries: readonly UnzipFileInfo[]): Map<string, number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = bytes.length - 22;
  while (view.getUint32(end) !== END_OF_DIRECTORY) end--;
  const isZip64 = end >= 20 && view.getUint32(end - 20) === ZIP64_LOCATOR;
  let at = view.getUint32(isZip64 ? view.getUint32(end - 12, true) + 48 : end + 16, true);
  const sums = new Map<string, number>();
  for (const { name } of entries) {
    sums.set(name, view.getInt32(at + 16, true));
    // A record ends with a name, an extra field and a comment, and gives their lengths.
    at += [28, 30, 32].reduce((size, field) => size + view.getUint16(at + field, true), 46);
  }
  return sums;
}

function unzip(bytes: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    throw new Error(`it is truncated or damaged (${reasonOf(cause)})`, { cause });
  }
}
