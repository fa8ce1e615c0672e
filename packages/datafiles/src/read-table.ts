import type { Table } from "./table/table.js";
import { unpack, type Bytes } from "./unpack.js";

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
  const { parseTable } = await import("./csv/parse-table.js");
  return parseTable(
    await unpack(typeof input === "string" ? new TextEncoder().encode(input) : input),
    options,
  );
}
