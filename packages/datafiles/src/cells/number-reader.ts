import type { ReadTableOptions } from "./options.js";
import { listed, titleOf } from "../table/table.js";
import { findDecimalMark } from "./decimal-mark.js";
import type { Grid } from "./grid.js";
import { findLists } from "./lists.js";
import { isAmbiguous, parsePlain, spellingOf, valueOf, type DecimalMark } from "./numbers.js";

export class AmbiguousNumber extends Error {
  readonly column: number;

  constructor(column: number, reason: string) {
    super(reason);
    this.column = column;
  }
}

/** Reads the numbers whose meaning depends on the rest of their file: `1,234`, `1.234` and `1,3`. */
export class NumberReader {
  /** The file's decimal mark, once it is given, or a cell has needed it. */
  decimal?: DecimalMark;
  /** The mark of the cells that `parsePlain` may read without this reader. */
  plainMark?: DecimalMark;
  readonly #grid: Grid;
  readonly #names?: string[];
  readonly #options: ReadTableOptions;
  #lists?: Set<number>;
  #assumption?: string;

  constructor(grid: Grid, names: string[] | undefined, options: ReadTableOptions) {
    this.#grid = grid;
    this.#names = names;
    this.#options = options;
    this.decimal = options.decimal;
    if (this.decimal === ".") this.plainMark = ".";
  }

  /** The value of a tidied cell, or NaN if it is text. */
  read(cell: string, column: number): number {
    const hasComma = cell.includes(",");
    if (hasComma && this.#listColumns().has(column)) return NaN;
    const plain = parsePlain(cell, hasComma ? this.decimal : this.plainMark);
    if (!Number.isNaN(plain)) return plain;
    const spelling = spellingOf(cell);
    if (!spelling) return NaN;

    const ambiguous = isAmbiguous(spelling.digits);
    if (!this.decimal && (ambiguous || spelling.proves === ",")) {
      const { mark, proved } = findDecimalMark(this.#grid, this.#listColumns());
      this.decimal = mark;
      // Between commas, a comma in a number is unusual enough to mention.
      if (this.#grid.delimiter === "," && (mark === "," || (hasComma && !proved))) {
        const role = mark === "," ? "as decimal marks" : "to separate thousands";
        this.#assumption = `Commas in numbers are taken ${role}: "${cell}" is ${valueOf(spelling, mark ?? ".")}.`;
      }
      if (mark === "." || this.#listColumns().size === 0) this.plainMark = mark;
    }
    if (ambiguous && !this.decimal) {
      const readings = `${valueOf(spelling, ".")} or ${valueOf(spelling, ",")}`;
      const reason = `"${cell}" may be ${readings}. Save the file with decimal points and no thousands separators`;
      throw new AmbiguousNumber(column, reason);
    }
    return valueOf(spelling, this.decimal ?? ".");
  }

  notes(): string[] {
    const lists = [...(this.#lists ?? [])].map((j) => `column ${titleOf({ names: this.#names }, j)}`);
    return [
      ...(this.#assumption ? [this.#assumption] : []),
      ...(lists.length > 0
        ? [`Cells such as "1,3" are taken as lists, not decimals, in ${listed(lists)}.`]
        : []),
    ];
  }

  #listColumns(): Set<number> {
    if (!this.#lists) {
      this.#lists = findLists(this.#grid, this.#options);
      if (this.#lists.size === 0) this.plainMark = this.decimal;
    }
    return this.#lists;
  }
}
