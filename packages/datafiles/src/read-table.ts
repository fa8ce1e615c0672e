import type { Table } from "./table/table.js";
import { isArff } from "./text/signatures.js";
import { opening, unpack, type Bytes } from "./unpack.js";

export interface ReadTableOptions {
  /** Whether a row names the columns. By default it is worked out. */
  header?: boolean;
  /** Says how to read `1,234` and `1.234`, where the file's other numbers do not. */
  decimal?: "." | ",";
  /** The text's encoding, such as `windows-1252`. By default it is UTF-8, or else detected. */
  charset?: string;
  /** A workbook's sheet, by name or by number from 1. By default it is the first that holds a table. */
  sheet?: string | number;
  /** Leaves out rows whose every cell is empty, such as `,,,`. By default they are kept. */
  skipBlankRows?: boolean;
  /** Words from a file like this one, which tell a header from a row of data. */
  known?: { names: readonly string[]; categories: readonly string[] };
}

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
