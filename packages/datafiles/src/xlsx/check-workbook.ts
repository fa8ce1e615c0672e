import { zipSync } from "fflate";
import { isWorkbook, listZip, unzipChecked } from "../zip.js";

/** The library holds a workbook's XML and all its cells at once, and sets no limit on either. */
const MAX_XML_BYTES = 500 * 2 ** 20;
const MAX_CELLS = 2 ** 25;

/** Excel's own. */
const MAX_ROWS = 2 ** 20;

/** A row, or a cell that is not empty, with the letters and the number of its address. */
const ADDRESSED = /<(?:\w+:)?(?:c|row)\s[^<>]*?(?<=\s)r=["']([A-Z]*)(\d+)["'][^<>]*>/g;

const isPart = ({ name }: { name: string }): boolean => /\.(xml|rels)$/.test(name);

/**
 * A workbook's XML, once its sizes and checksums pass, as an archive with no compression.
 * The library then unpacks nothing twice, and starts no worker for it.
 */
export function checkedWorkbook(bytes: Uint8Array): ArrayBuffer {
  const entries = listZip(bytes);
  if (!isWorkbook(entries)) throw new Error("it is a zip archive, and not an .xlsx workbook. Unzip it first");
  if (entries.filter(isPart).reduce((sum, { originalSize }) => sum + originalSize, 0) > MAX_XML_BYTES)
    throw new RangeError("it unpacks to more than the limit of 500 MiB for a workbook. Save it as CSV");
  const parts = unzipChecked(bytes, isPart);
  const cells = parts.reduce((sum, [name, xml]) => sum + (name.includes("sheet") ? areaOf(xml) : 0), 0);
  if (cells > MAX_CELLS) {
    const [count, limit] = [cells, MAX_CELLS].map((number) => number.toLocaleString("en"));
    throw new RangeError(
      `its sheets span ${count} cells, past the limit of ${limit}. Clear any stray cell far from the table, or save it as CSV`,
    );
  }
  return zipSync(Object.fromEntries(parts), { level: 0 }).buffer as ArrayBuffer;
}

/** The cells from A1 to the last row and column in use, all of which the library fills in. */
function areaOf(xml: Uint8Array): number {
  let [rows, last] = [0, ""];
  for (const [tag, letters, number] of new TextDecoder().decode(xml).matchAll(ADDRESSED)) {
    if (Number(number) > MAX_ROWS) throw new RangeError(`it is damaged: a sheet has no row ${number}`);
    if (letters === "" || tag.endsWith("/>")) continue;
    rows = Math.max(rows, Number(number));
    if (letters.length > last.length || (letters.length === last.length && letters > last)) last = letters;
  }
  return rows * [...last].reduce((count, letter) => 26 * count + parseInt(letter, 36) - 9, 0);
}
