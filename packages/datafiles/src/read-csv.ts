import { reading } from "./errors.js";
import { readTable, type ReadTableOptions } from "./read-table.js";
import { knownWords } from "./table/match-columns.js";
import { toDataset, type Dataset, type TableOptions } from "./table/to-dataset.js";
import type { Bytes } from "./unpack.js";

export interface CsvOptions extends TableOptions, Omit<ReadTableOptions, "known" | "skipBlankRows"> {}

/** Reads a table of comma, semicolon, tab, bar or space separated values, gzipped or not, as X and y. */
export function readCsv(input: Bytes | string, options: CsvOptions = {}): Promise<Dataset> {
  return reading(options.name ?? "readCsv", async () => {
    const known = options.encoding && knownWords(options.encoding);
    return toDataset(await readTable(input, { ...options, known, skipBlankRows: true }), options);
  });
}
