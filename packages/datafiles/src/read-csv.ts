import { reading } from "./errors.js";
import { toDataset, type Dataset, type TableOptions } from "./table/to-dataset.js";
import { unpack, type Bytes } from "./unpack.js";

export interface CsvOptions extends TableOptions {
  /** Whether the first row names the columns. By default it is worked out. */
  header?: boolean;
  /** Says how to read `1,234` and `1.234`, where the file's other numbers do not. */
  decimal?: "." | ",";
}

/** Reads a table of comma, semicolon, tab, bar or space separated values, gzipped or not, as X and y. */
export function readCsv(input: Bytes | string, options: CsvOptions = {}): Promise<Dataset> {
  return reading(options.name ?? "readCsv", async () => {
    const { parseTable } = await import("./csv/parse-table.js");
    const bytes = await unpack(typeof input === "string" ? new TextEncoder().encode(input) : input);
    return toDataset(parseTable(bytes, options), options);
  });
}
