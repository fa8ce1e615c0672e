import CRC32 from "crc-32";
import { unzipSync, type UnzipFileInfo } from "fflate";
import { damaged } from "./errors.js";

const [END_OF_DIRECTORY, ZIP64_LOCATOR] = [0x504b0506, 0x504b0607];

/** An archive's names and sizes. Nothing is unpacked. */
export function listZip(bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzip(bytes, (entry) => entries.push(entry) < 0);
  return entries;
}

export function isWorkbook(entries: readonly UnzipFileInfo[]): boolean {
  return entries.some(({ name }) => name === "xl/workbook.xml");
}

/** The files that are `wanted`, by name, with their checksums verified. */
export function unzipChecked(
  bytes: Uint8Array,
  wanted: (entry: UnzipFileInfo) => boolean,
): [string, Uint8Array][] {
  const sums = checksumsIn(bytes, listZip(bytes));
  const files = Object.entries(unzip(bytes, wanted));
  for (const [name, file] of files)
    if (CRC32.buf(file) !== sums.get(name)) throw new Error(`it is damaged: ${name} fails its checksum`);
  return files;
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
    throw damaged(cause);
  }
}
