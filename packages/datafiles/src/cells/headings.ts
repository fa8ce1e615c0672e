// Whether a row names or describes the columns below it.
import type { ReadTableOptions } from "./options.js";
import { isMissing, keyOf } from "../table/table.js";
import type { SampleRow } from "./grid.js";
import { isNumber } from "./numbers.js";

type Known = ReadTableOptions["known"];

/** Words that often name a column, and are seldom a cell. */
const COMMON_NAME =
  /^(labels?|targets?|class[ _]?label|class(es)?|digit|outcome|species|diagnosis|survived)$/;

export const isWord = (cell = ""): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !isMissing(cell);

function columnOf(body: SampleRow[], j: number): string[] {
  return body.map((row) => row.cells[j] ?? "").filter((cell) => !isMissing(cell));
}

/** Those of `cells` that stand over a column of numbers. */
export function overNumbers(cells: string[], body: SampleRow[]): string[] {
  return cells.filter((_, j) => {
    const column = columnOf(body.slice(0, 20), j);
    return 2 * column.filter(isNumber).length > column.length;
  });
}

export function namesEveryNumber(cells: string[], body: SampleRow[]): boolean {
  if (cells.some(isNumber)) return false;
  const names = overNumbers(cells, body);
  return names.length >= 2 && names.every(isWord);
}

function recurs(cell: string, j: number, body: SampleRow[]): boolean {
  return body.some((row) => row.cells[j] === cell);
}

/** Whether the words themselves are those of a header. Undefined where they do not tell. */
export function hasKnownNames(cells: string[], body: SampleRow[], known?: Known): boolean | undefined {
  if (known) {
    const words = new Set(cells.filter(isWord).map(keyOf));
    const count = (list: readonly string[]): number =>
      new Set(list.map(keyOf).filter((word) => words.has(word))).size;
    const lead = count(known.names) - count(known.categories);
    if (lead !== 0) return lead > 0;
  }
  return cells.some((cell, j) => COMMON_NAME.test(keyOf(cell)) && !recurs(cell, j, body)) || undefined;
}

/**
 * Whether a row under the header says more about the columns, as units or a survey's questions do. It has no
 * number, and none of its words comes again. They stand where the other rows have numbers, or a few categories.
 */
export function isSubheader(cells: string[], body: SampleRow[]): boolean {
  // A dash is the unit of a count, so a row of units may hold nothing else.
  const dashes = cells.filter((cell) => cell === "-").length;
  const units = overNumbers(cells, body);
  if (dashes > 0 && dashes < (body[0]?.cells.length ?? 0) && dashes === cells.filter(Boolean).length)
    return units.filter(Boolean).length === dashes;

  const said = [...cells.keys()].filter((j) => !isMissing(cells[j]));
  if (body.length < 2 || said.some((j) => isNumber(cells[j]) || recurs(cells[j], j, body))) return false;
  // `<5` or `12 kg` is a faulty value, and no heading.
  const misplaced = units.filter((cell) => !isMissing(cell) && !/^\W*\d/.test(cell)).length;
  const repeating = said.filter((j) => {
    const column = columnOf(body, j);
    return !column.some(isNumber) && 2 * new Set(column).size <= column.length;
  }).length;
  if (misplaced === 0) return repeating >= 3 && repeating === said.length && body.length >= 20;
  return misplaced + repeating >= Math.min(said.length, 2);
}

export function isHeader(cells: string[], body: SampleRow[], known?: Known): boolean {
  const familiar = hasKnownNames(cells, body, known);
  if (familiar !== undefined) return familiar;

  const names = overNumbers(cells, body);
  const numbers = cells.filter(isNumber).map(Number);
  const words = names.filter(
    (cell) => isWord(cell) || (cell !== "" && !isNumber(cell) && numbers.length === 0 && !isMissing(cell)),
  );
  if (words.length > 0 && words.length >= numbers.length) return true;
  if (numbers.length === 0)
    return (
      names.length === 0 &&
      !cells.some((cell, j) => recurs(cell, j, body)) &&
      (body.length > 0 || cells.some(isWord))
    );

  // pandas numbers the columns that have no names, and years make names too.
  if (numbers.length < 2 || numbers.some((number, i) => number !== numbers[0] + i)) return false;
  if (words.length > 0) return true;
  const isFractional = (j: number): boolean =>
    2 * columnOf(body, j).filter((cell) => /[.,]\d*[1-9]/.test(cell)).length > body.length;
  const telling =
    numbers.length > 20 || (body.length >= 10 && cells.filter((_, j) => isFractional(j)).length >= 2);
  return numbers[0] === 0 && telling && cells.every((cell) => !isNumber(cell) || /^\d+$/.test(cell));
}
