import {
  categoriesOf,
  categoryFinder,
  distinctCells,
  isMissing,
  truthOf,
  type Distinct,
  type Table,
} from "@tenfold/datafiles/internal";
import type { CategoryColumn } from "../encoding.js";
import { countCodes, oneHot, type Part } from "../parts.js";
import { flagsOf, remembered, type Cells, type Learnt } from "./cells.js";

/** A column with no more categories than this keeps them all. */
const FEW_CATEGORIES = 10;

/** A category with this many rows is never rare, and one with a single row always is. */
const ENOUGH_ROWS = 5;

/** In between, it is rare where a typical row's category has this many times its rows. */
const RARER = 10;

const finderOf = remembered(({ categories, pooled }: CategoryColumn) =>
  categoryFinder([...categories, ...pooled]),
);

export class CategoryCells implements Cells<CategoryColumn> {
  readonly gaps: Uint8Array;
  readonly #cells: Distinct;

  /** In data for a `trained` column, what it knows as a category is one, and any other word for a gap is a gap. */
  constructor(table: Table, j: number, trained?: CategoryColumn) {
    const cells = distinctCells(table, j);
    const gaps = trained
      ? cells.strings.map((cell) => isMissing(cell) && finderOf(trained)(cell) < 0)
      : cells.gaps;
    const values = cells.values.map((value, k) => (Number.isNaN(value) ? truthOf(cells.strings[k]) : value));
    this.#cells = { ...cells, gaps, values };
    this.gaps = flagsOf(cells.codes, gaps);
  }

  learn(rows: Int32Array): Learnt<CategoryColumn> {
    const { strings, codes, gaps } = this.#cells;
    const counts = countCodes(codes, strings.length, rows);
    const all = categoriesOf({ strings, counts, gaps });
    const find = categoryFinder(all);
    const sizes = all.map(() => 0);
    strings.forEach((cell, k) => counts[k] > 0 && !gaps[k] && (sizes[find(cell)] += counts[k]));

    const typical =
      sizes.reduce((sum, size) => sum + size ** 2, 0) / sizes.reduce((sum, size) => sum + size, 0);
    const least = Math.min(Math.max(typical / RARER, 2), ENOUGH_ROWS);
    const rare = all.filter((_, k) => sizes[k] < least);
    return all.length > FEW_CATEGORIES && rare.length > 1
      ? { kind: "category", categories: all.filter((_, k) => sizes[k] >= least), pooled: rare }
      : { kind: "category", categories: all, pooled: [] };
  }

  parts(column: CategoryColumn): Part[] {
    const { length } = column.categories;
    const pool = column.pooled.length > 0 ? length : -1;
    const { codes, gaps } = this.#cells;
    const places = this.#places(column).map((place, k) =>
      gaps[k] ? -1 : place >= 0 && place < length ? place : pool,
    );
    return [oneHot(codes, places, Math.max(length, pool + 1))];
  }

  /** The cells that training never saw. */
  unseen(column: CategoryColumn): string[] {
    const { strings, gaps } = this.#cells;
    const places = this.#places(column);
    return strings.filter((_, k) => !gaps[k] && places[k] < 0);
  }

  #places(column: CategoryColumn): number[] {
    const { strings, values } = this.#cells;
    const find = finderOf(column);
    return strings.map((cell, k) => find(cell, values[k]));
  }
}
