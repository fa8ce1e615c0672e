// Whether a row names or describes the columns below it.
import type { ReadTableOptions } from "./options.js";
import { isMissing, keyOf } from "../table/table.js";
import type { SampleRow } from "./grid.js";
import { isNumber } from "./numbers.js";

type Known = ReadTableOptions["known"];

/** Words that often name a column, and are seldom a cell. */
const COMMON_NAME =
  /^(labels?|targets?|class[ _]?label|class(es)?|digit|outcome|species|diagnosis|survived)$/;

/** A row of data may run one way by chance. It takes this many columns, over this many rows, to tell. */
const LEAST_AXIS = 4;
const TELLING_ROWS = 10;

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

  return isAxis(cells, body, words.length > 0);
}

/** Whether a row's numbers name the columns, as years, wavelengths and pandas' 0, 1, 2 do. They run one way. */
function isAxis(cells: string[], body: SampleRow[], hasNames: boolean): boolean {
  const valueOf = (cell: string): number => Number(cell.replace(",", "."));
  const places = [...cells.keys()].filter((j) => isNumber(cells[j]));
  const numbers = places.map((j) => valueOf(cells[j]));
  const steps = numbers.slice(1).map((number, i) => number - numbers[i]);
  if (steps.length === 0 || !steps.every((step) => step * steps[0] > 0)) return false;
  if (hasNames && steps.every((step) => step === 1)) return true;

  const isEven = steps.every((step) => step === steps[0]) && places.every((j) => /^\d+$/.test(cells[j]));
  const isCount = isEven && numbers[0] === 0 && steps[0] === 1;
  if (isCount && numbers.length > 20) return true;
  if (body.length < TELLING_ROWS) return false;
  const columns = places.map((j) => columnOf(body, j).filter(isNumber).map(valueOf));
  const fractional = columns.filter((column) => 2 * column.filter((value) => value % 1).length > body.length);
  if (isEven && fractional.length >= (isCount ? 2 : LEAST_AXIS)) return true;
  // The first row of sorted data also lies outside the others, but close by.
  const isFar = (column: number[], i: number): boolean => {
    const [least, greatest] = [Math.min(...column), Math.max(...column)];
    return column.length === 0 || numbers[i] > 2 * greatest - least || numbers[i] < 2 * least - greatest;
  };
  return columns.filter((column) => new Set(column).size > 1).length >= LEAST_AXIS && columns.every(isFar);
}
