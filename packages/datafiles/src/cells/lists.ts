import type { ReadTableOptions } from "./options.js";
import { sampleOf, type Grid } from "./grid.js";
import { spellingOf } from "./numbers.js";

/** The answers to a question that allows several, as surveys export them: `1,3` or `2,4,11`. */
function isList(cell: string): boolean {
  const items = cell.split(",");
  return /^(0|[1-9]\d?)(,(0|[1-9]\d?))+$/.test(cell) && new Set(items).size === items.length;
}

/** The columns in which `1,3` is a list and not 1.3, going by the first rows. */
export function findLists(grid: Grid, { decimal, known }: ReadTableOptions): Set<number> {
  const sample = sampleOf(grid);
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, j) => sample.map(({ cells }) => cells[j] ?? ""));
  const withCommas = columns.map((cells) => cells.filter((cell) => /^[^\p{L}]*\d,\d/u.test(cell)));
  const candidates = [...columns.keys()].filter(
    (j) => withCommas[j].length > 0 && withCommas[j].every(isList),
  );

  const mayBeDecimal =
    decimal === "," ||
    grid.delimiter === ";" ||
    withCommas.some(
      (cells, j) => !candidates.includes(j) && cells.some((cell) => spellingOf(cell)?.proves === ","),
    );
  return new Set(
    candidates.filter((j) => {
      const lists = withCommas[j].map((cell) => cell.split(","));
      if (lists.some((items) => items.length > 2)) return true;
      if (mayBeDecimal) return false;
      if (known) return withCommas[j].some((cell) => known.categories.includes(cell));
      // Choices are also made alone, or come in order. The digits of decimals do neither for long.
      const alone = new Set(columns[j]);
      return (
        lists.every((items) => items.every((item) => alone.has(item))) ||
        (new Set(lists.map(([, second]) => second)).size > 1 &&
          lists.length >= 10 &&
          lists.every(([a, b]) => Number(a) < Number(b) && Number(b) <= 20))
      );
    }),
  );
}
