import type { ReadTableOptions } from "./cells/options.js";
import type { Table } from "./table/table.js";
import { isArff } from "./text/signatures.js";
import { opening, unpack, type Bytes } from "./unpack.js";

export type { ReadTableOptions };

/** The cells of a table in any format, gzipped or not. Its errors are bare reasons, for `reading` to name. */
export async function readTable(input: Bytes | string, options: ReadTableOptions = {}): Promise<Table> {
  const bytes = await unpack(typeof input === "string" ? new TextEncoder().encode(input) : input);
  const signature = opening(bytes, 4);
  if (signature === "PAR1") return (await import("./parquet/read-parquet.js")).readParquet(bytes, options);
  if (signature === "PK\x03\x04") return (await import("./xlsx/read-xlsx.js")).readXlsx(bytes, options);
  if (signature === "\xd0\xcf\x11\xe0")
    throw new Error(
      "it is an .xls workbook, or one with a password. Save it as .xlsx without one, or as CSV",
    );

  const { decode } = await import("./text/decode.js");
  const { text, notes } = await decode(bytes, typeof input === "string" ? "utf-8" : options.charset);
  const table = isArff(text)
    ? (await import("./arff/arff-table.js")).arffTable(text, options)
    : (await import("./csv/parse-table.js")).parseTable(text, options);
  table.notes.unshift(...notes);
  return table;
}
