import type { Spellings, WrittenColumn } from "../table/table.js";
import { tidy, type Grid } from "./grid.js";

/** Zero-padded columns are all wanted, so up to this many are read along with the first column that is asked for. */
const READ_AHEAD = 32;

/** Spellings are read from the grid again when asked for: keeping them would double a file of numbers. */
export function spellingsOf(
  grid: Grid,
  rows: number,
  columns: Set<number>,
  zeroPadded: Set<number>,
): Spellings {
  const done = new Map<number, WrittenColumn>();
  const read = (column: number): WrittenColumn => {
    if (!done.has(column)) {
      const ahead = [...zeroPadded].filter((j) => j !== column && !done.has(j)).slice(0, READ_AHEAD);
      const wanted = [column, ...ahead].map((j) => ({
        j,
        places: new Map<string, number>(),
        codes: new Uint32Array(rows),
      }));
      let i = 0;
      grid.forEachRow(({ cells }) => {
        for (const { j, places, codes } of wanted) {
          const string = tidy(cells[j]);
          let place = places.get(string);
          if (place === undefined) places.set(string, (place = places.size));
          codes[i] = place;
        }
        i++;
      });
      for (const { j, places, codes } of wanted) done.set(j, { strings: [...places.keys()], codes });
    }
    return done.get(column) as WrittenColumn;
  };
  return { columns, zeroPadded, read };
}
