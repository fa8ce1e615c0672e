import { Allowance } from "../limits.js";
import type { ReadTableOptions } from "./options.js";
import { PlacedError, type Cell, type Table, type TextColumn } from "../table/table.js";
import { isBlank, tidy, type Grid } from "./grid.js";
import { AmbiguousNumber, NumberReader } from "./number-reader.js";
import { isZeroPadded, parsePlain } from "./numbers.js";
import { spellingsOf } from "./spellings.js";

interface Frame {
  names?: string[];
  width: number;
  /** No fewer than the rows. */
  capacity: number;
  notes?: Iterable<string>;
}

/** The most keys that a Map takes. */
const MAX_TEXTS = 2 ** 24;

/** Sorts the cells of a grid's rows into numbers and texts. Every format of table ends here. */
export function fillTable(all: Grid, frame: Frame, options: ReadTableOptions): Table {
  const { names, width, capacity } = frame;
  const grid: Grid = options.skipBlankRows
    ? { ...all, forEachRow: (visit) => all.forEachRow((row) => row.cells.every(isBlank) || visit(row)) }
    : all;
  let values: Uint8Array | Float64Array = new Uint8Array(new Allowance().take([capacity, width]));
  const lines = new Uint32Array(capacity);
  const texts = new Array<TextColumn | undefined>(width).fill(undefined);
  const respelt = new Uint8Array(width);
  const zeroPadded = new Set<number>();
  const numbers = new NumberReader(grid, names, options);
  const row = new Float64Array(width);
  let rows = 0;

  /** The value of a cell that is not a plain number. Text is recorded, and leaves 0 in its place. */
  const readOther = (cell: string, j: number): number => {
    const string = tidy(cell);
    let code = texts[j]?.codeOf.get(string);
    if (code === undefined) {
      const shortest = parsePlain(string, numbers.plainMark, true);
      if (!Number.isNaN(shortest)) return shortest;
      const value = numbers.read(string, j);
      if (Number.isFinite(value)) {
        respelt[j] = 1;
        if (isZeroPadded(string)) zeroPadded.add(j);
        return value;
      }
      const { codeOf } = (texts[j] ??= { codeOf: new Map(), codes: new Uint32Array(capacity) });
      if (codeOf.size === MAX_TEXTS)
        throw new PlacedError(
          { names, lines },
          rows,
          j,
          "the column passes the limit of 16,777,216 distinct texts",
        );
      codeOf.set(string, (code = codeOf.size + 1));
    }
    (texts[j] as TextColumn).codes[rows] = code;
    return 0;
  };

  /** Fills `row`, and says whether every value fits in a byte, as pixels do. */
  const readRow = (cells: Cell[]): boolean => {
    const mark = numbers.plainMark;
    let allBytes = true;
    for (let j = 0; j < width; j++) {
      const cell = cells[j];
      let value = typeof cell === "number" ? cell : parsePlain(cell, mark, !respelt[j]);
      if (Number.isNaN(value)) value = readOther(cell as string, j);
      else if (respelt[j] && typeof cell === "string" && isZeroPadded(cell)) zeroPadded.add(j);
      if ((value & 255) !== value) allBytes = false;
      row[j] = value;
    }
    return allBytes;
  };

  try {
    grid.forEachRow(({ cells, line }) => {
      lines[rows] = line;
      if (!readRow(cells) && values instanceof Uint8Array) {
        const narrow = values.subarray(0, rows * width);
        (values = new Float64Array(values.length)).set(narrow);
      }
      values.set(row, width * rows++);
    });
  } catch (error) {
    throw error instanceof AmbiguousNumber
      ? new PlacedError({ names, lines }, rows, error.column, error.message)
      : error;
  }
  if (rows === 0) throw new Error("it has a header but no rows");

  const columns = new Set([...respelt.keys()].filter((j) => respelt[j]));
  return {
    names,
    rows,
    width,
    values,
    disposable: true,
    texts: new Map(texts.flatMap((text, j) => (text ? [[j, text]] : []))),
    spellings: columns.size > 0 ? spellingsOf(grid, rows, columns, zeroPadded) : undefined,
    decimal: numbers.decimal,
    lines,
    notes: [...(frame.notes ?? []), ...numbers.notes()],
  };
}
