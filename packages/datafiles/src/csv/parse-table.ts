import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Allowance } from "../limits.js";
import type { ReadTableOptions } from "../read-table.js";
import { PlacedError, type Spellings, type Table, type TextColumn } from "../table/table.js";
import { findDecimalMark } from "./decimal-mark.js";
import { sampleRows } from "./delimiter.js";
import { findLayout, isComment, isRemark, isTotal } from "./header.js";
import { isAmbiguous, parsePlain, spellingOf, valueOf, type DecimalMark } from "./numbers.js";
import { forEachRow, isBlank, newlineOf, tidy } from "./rows.js";

/** Just under the longest string that V8 makes. */
const MAX_TEXT_BYTES = 500 * 2 ** 20;

export function parseTable(bytes: Uint8Array, options: ReadTableOptions): Table {
  if (bytes.length > MAX_TEXT_BYTES)
    throw new RangeError("it is larger than the limit of 500 MiB for text. Save it as .npy");
  const text: string = legacyHookDecode(bytes);
  if (text.slice(0, 4096).includes("\0")) throw new Error("it is not a text file");
  const sample = sampleRows(text);
  if (sample.rows.length === 0) throw new Error("it is empty");
  const { delimiter } = sample;
  const { names, width, start, titles } = findLayout(sample, options);

  // A row takes a line, and a character for each cell.
  const capacity = Math.min(countLines(text), Math.ceil((text.length + 1) / width));
  let values: Uint8Array | Float64Array = new Uint8Array(new Allowance().take([capacity, width]));
  const lines = new Uint32Array(capacity);
  const texts = new Map<number, TextColumn>();
  const row = new Float64Array(width);
  const notes = titles.length > 0 ? [`Skipped the title on ${spanOf(titles)}.`] : [];
  let rows = 0;
  let previous = Infinity;
  let lastCells: string[] = [];
  let { decimal } = options;

  const spellings: Spellings = {
    columns: new Set(),
    zeroPadded: new Set(),
    read(column) {
      const places = new Map<string, number>();
      const codes = new Uint32Array(rows);
      let i = 0;
      forEachRow(text, delimiter, ({ cells, line }) => {
        if (line !== lines[i]) return;
        const string = tidy(cells[column]);
        if (!places.has(string)) places.set(string, places.size);
        codes[i++] = places.get(string) as number;
      });
      return { strings: [...places.keys()], codes };
    },
  };

  /** The value of a cell that is not a plain number. Text is recorded, and leaves 0 in its place. */
  const readOther = (cell: string, column: number): number => {
    const string = tidy(cell);
    let known = texts.get(column);
    if (!known?.codeOf.has(string)) {
      const plain = parsePlain(string, decimal);
      if (!Number.isNaN(plain)) return plain;
      const spelling = spellingOf(string);
      if (
        spelling &&
        isAmbiguous(spelling.digits) &&
        !(decimal ??= findDecimalMark(text, delimiter, start))
      ) {
        const readings = `${valueOf(spelling, ".")} or ${valueOf(spelling, ",")}`;
        const reason = `"${string}" may be ${readings}. Save the file with decimal points and no thousands separators`;
        throw new PlacedError({ names, lines }, rows, column, reason);
      }
      const value = spelling ? valueOf(spelling, decimal ?? ".") : NaN;
      if (Number.isFinite(value)) return value;
    }
    if (!known) texts.set(column, (known = { codeOf: new Map(), codes: new Uint32Array(capacity) }));
    if (!known.codeOf.has(string)) known.codeOf.set(string, known.codeOf.size + 1);
    known.codes[rows] = known.codeOf.get(string) as number;
    return 0;
  };

  forEachRow(text, delimiter, (parsed) => {
    const { cells, line } = parsed;
    if (parsed.badQuotes && (line >= start || cells.some((cell) => cell.includes("\n")))) {
      throw new PlacedError(
        { lines: [line] },
        0,
        undefined,
        "a quotation mark is not closed, or text follows it",
      );
    }
    if (line < start) return;
    if (cells.every(isBlank) && (options.skipBlankRows || cells.length < width)) return;
    const afterGap = line > previous + 1;
    previous = line;
    if (width > 2 && afterGap && isRemark(cells))
      return void notes.push(`Skipped the remark on line ${line}.`);
    // Files that were joined repeat their header.
    if (names?.every((name, j) => tidy(cells[j] ?? "") === name) && names.some((name) => !spellingOf(name)))
      return;
    if (cells.length < width || (cells.length > width && !cells.slice(width).every(isBlank))) {
      if (isComment(parsed)) return;
      const reason = `it has ${cells.length} cell${cells.length === 1 ? "" : "s"}, but ${names ? "the header has" : "other rows have"} ${width}`;
      throw new PlacedError({ lines: [line] }, 0, undefined, reason);
    }
    lines[rows] = line;
    lastCells = cells;
    for (let j = 0; j < width; j++) {
      if (cells[j].length < 2 || !/^\s*[^\p{L}]/u.test(cells[j])) continue;
      spellings.columns.add(j);
      if (/^\s*0\d+\s*$/.test(cells[j])) spellings.zeroPadded.add(j);
    }
    const allBytes = readRow(cells, row, decimal, readOther);
    if (!allBytes && values instanceof Uint8Array) {
      const narrow = values.subarray(0, rows * width);
      (values = new Float64Array(values.length)).set(narrow);
    }
    values.set(row, width * rows++);
  });
  if (rows === 0) throw new Error("it has a header but no rows");

  if (rows > 1 && isTotal(lastCells)) {
    const row = rows - 1;
    const column = lastCells.findIndex((cell) => !isBlank(cell));
    // It is data after all if an earlier row has the same word.
    const { codes } = texts.get(column) as TextColumn;
    if (codes.indexOf(codes[row]) === row)
      throw new PlacedError({ lines }, row, undefined, "it is a row of totals, not an example. Remove it");
  }
  return { names, rows, width, values, disposable: true, texts, spellings, lines, notes };
}

/** Fills `row`, and says whether every value fits in a byte, as pixels do. */
function readRow(
  cells: string[],
  row: Float64Array,
  decimal: DecimalMark | undefined,
  readOther: (cell: string, column: number) => number,
): boolean {
  let allBytes = true;
  for (let j = 0; j < row.length; j++) {
    let value = parsePlain(cells[j], decimal);
    if (Number.isNaN(value)) value = readOther(cells[j], j);
    if ((value & 255) !== value) allBytes = false;
    row[j] = value;
  }
  return allBytes;
}

function countLines(text: string): number {
  const newline = newlineOf(text);
  let count = 1;
  for (let at = text.indexOf(newline); at >= 0; at = text.indexOf(newline, at + 1)) count++;
  return count;
}

function spanOf(lines: number[]): string {
  return lines.length > 1 ? `lines ${lines[0]} to ${lines.at(-1)}` : `line ${lines[0]}`;
}
