import {
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type ColumnMetaData,
  type FileMetaData,
  type SchemaElement,
} from "hyparquet";
import { fillTable } from "../cells/fill-table.js";
import type { Grid } from "../cells/grid.js";
import { damaged } from "../errors.js";
import { Allowance } from "../limits.js";
import type { ReadTableOptions } from "../cells/options.js";
import type { Cell, Table } from "../table/table.js";
import { opening } from "../unpack.js";
import { checkPages } from "./check-pages.js";
import { cellsOf, keepDigits } from "./parquet-cells.js";

interface Description {
  metadata: FileMetaData;
  fields: SchemaElement[];
  /** One for each column in each group of rows. */
  chunks: ColumnMetaData[];
}

/** The columns of a Parquet file, with pandas' index first, as in its CSV. */
export async function readParquet(bytes: Uint8Array, options: ReadTableOptions): Promise<Table> {
  if (opening(bytes.subarray(-4), 4) !== "PAR1")
    throw new Error("it is truncated: its Parquet footer is missing");
  const isWhole = bytes.byteOffset === 0 && bytes.length === bytes.buffer.byteLength;
  const file = (isWhole ? bytes : bytes.slice()).buffer as ArrayBuffer;
  const fail = (cause: unknown): Promise<never> => Promise.reject(damaged(cause));
  const { metadata, fields, chunks } = await describe(file).catch(fail);

  const rows = Number(metadata.num_rows);
  const allowance = new Allowance();
  allowance.take([rows, fields.length]);
  new Allowance().take([chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0)]);
  for (const chunk of chunks) allowance.unpack(Number(chunk.total_uncompressed_size));
  // Snappy, the usual codec, is built in. The others take time to load.
  const { compressors } = chunks.every(({ codec }) => codec === "SNAPPY" || codec === "UNCOMPRESSED")
    ? { compressors: undefined }
    : await import("hyparquet-compressors");

  // One column at a time, so that only one is ever held as the library's objects.
  const columns: ArrayLike<Cell>[] = [];
  for (const field of fields) {
    const pieces: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
    const onChunk = (piece: (typeof pieces)[number]): number => pieces.push(piece);
    await parquetRead({ file, metadata, compressors, columns: [field.name], onChunk }).catch(fail);
    const count = pieces.reduce((sum, { columnData }) => sum + columnData.length, 0);
    if (count !== rows) throw damaged(`column "${field.name}" has ${count} of ${rows} rows`);
    const values = new Array<unknown>(rows);
    for (const { rowStart, columnData } of pieces)
      for (let i = 0; i < columnData.length; i++) values[rowStart + i] = columnData[i];
    columns.push(cellsOf(values, field));
  }

  const names = fields.map(({ name }) => (/^__index_level_\d+__$/.test(name) ? "" : name.trim()));
  const table = fillTable(gridOf(columns, rows), { names, width: names.length, capacity: rows }, options);
  return { ...table, lines: undefined };
}

async function describe(file: ArrayBuffer): Promise<Description> {
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => keepDigits(element));
  const pandas = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value;
  const index: unknown[] = JSON.parse(pandas ?? "{}").index_columns ?? [];
  fields.sort((a, b) => Number(index.includes(b.name)) - Number(index.includes(a.name)));
  const chunks = metadata.row_groups.flatMap(({ columns }) =>
    columns.flatMap(({ meta_data }) => meta_data ?? []),
  );
  const counts = [metadata.num_rows, ...chunks.map(({ num_values }) => num_values)];
  if (!counts.every((count) => count >= 0)) throw new Error("a count in its footer is missing");
  for (const chunk of chunks) if (chunk.num_values > 0) checkPages(file, chunk);
  return { metadata, fields, chunks };
}

function gridOf(columns: ArrayLike<Cell>[], rows: number): Grid {
  return {
    forEachRow(visit) {
      for (let i = 0; i < rows; i++) {
        const cells = columns.map((column) => (Number.isNaN(column[i]) ? "" : column[i]));
        if (visit({ cells, line: i + 1 }) === false) return;
      }
    },
  };
}
