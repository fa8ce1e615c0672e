import { isMissing, writtenColumn, type Table, type TextColumn, type WrittenColumn } from "./table.js";

/** A column's distinct cells, as they were written. Each list has an entry for each of `strings`. */
export interface Distinct extends WrittenColumn {
  readonly counts: Uint32Array;
  /** NaN where the cell is not a number. */
  readonly values: Float64Array;
  /** Whether the cell stands for a missing value. */
  readonly gaps: readonly boolean[];
}

/** No number, but as good a category as any. */
const ORDINARY_WORD = /^(none|nil|undefined|missing|unknown|inf|infinity)$/i;

export function distinctCells(table: Table, j: number): Distinct {
  const { strings, codes } = writtenColumn(table, j);
  const text = table.texts.get(j)?.codes;
  const counts = new Uint32Array(strings.length);
  const values = new Float64Array(strings.length);
  for (let i = 0; i < table.rows; i++) {
    if (counts[codes[i]]++ === 0) values[codes[i]] = text?.[i] ? NaN : table.values[i * table.width + j];
  }
  return { strings, codes, counts, values, gaps: gapsAmong(strings, values) };
}

function gapsAmong(strings: string[], values: Float64Array): boolean[] {
  const missing = strings.map(isMissing);
  const others = strings.filter((_, k) => !missing[k]);
  const areNumbers = others.length > 0 && values.every((value, k) => missing[k] || !Number.isNaN(value));
  const isCategory = (string: string): boolean =>
    ORDINARY_WORD.test(string) ||
    /^Na[nt]?$/.test(string) ||
    // North America among the continents, and the opposite of +.
    (string === "NA" && others.length > 2 && others.every((other) => /^[A-Z]{2}$/.test(other))) ||
    (string === "-" && others.includes("+"));
  return strings.map((string, k) => missing[k] && (areNumbers || !isCategory(string)));
}

/** A column's texts that are not missing values, with the rows that have each, and how many cells are numbers. */
export interface Words {
  readonly words: readonly string[];
  readonly counts: readonly number[];
  readonly numbers: number;
}

/** Several rules ask about each column, and a column of keys has a word for each row. */
const counted = new WeakMap<TextColumn, Words>();

export function wordsIn(table: Table, j: number): Words {
  const text = table.texts.get(j);
  if (!text) return { words: [], counts: [], numbers: table.rows };
  if (!counted.has(text)) counted.set(text, countWords(text, table.rows));
  return counted.get(text) as Words;
}

function countWords(text: TextColumn, rows: number): Words {
  const all = new Uint32Array(text.codeOf.size + 1);
  for (let i = 0; i < rows; i++) all[text.codes[i]]++;
  const words: string[] = [];
  const counts: number[] = [];
  for (const [word, code] of text.codeOf) {
    if (all[code] === 0 || isMissing(word)) continue;
    words.push(word);
    counts.push(all[code]);
  }
  return { words, counts, numbers: all[0] };
}

/** Whether `test` holds for every cell of a column that is a number. */
export function everyNumber(table: Table, j: number, test: (value: number) => boolean): boolean {
  const text = table.texts.get(j)?.codes;
  for (let i = 0; i < table.rows; i++)
    if (!text?.[i] && !test(table.values[i * table.width + j])) return false;
  return true;
}

/** How many distinct numbers a column has, counting no further than `most`. */
export function countNumbers(table: Table, j: number, most = Infinity): number {
  const seen = new Set<number>();
  everyNumber(table, j, (value) => seen.add(value).size < most);
  return seen.size;
}
