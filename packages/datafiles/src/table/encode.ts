import { ARRAY_TYPES, Tensor, type NumericArray } from "@tenfold/tensor-core";
import { MAX_VALUES } from "../limits.js";
import { categoryFinder } from "./categories.js";
import { distinctCells } from "./distinct.js";
import type { Column } from "./encoding.js";
import { listed, PlacedError, quoted, titleOf, type Table } from "./table.js";

/** From this many values on, a second copy is worth avoiding. */
const LARGE = 2 ** 17;

const EMPTY = "the cell is empty. Fill it in or remove the row";

/** Throws at the first cell of the given columns that cannot be read as its column needs. */
export function checkCells(table: Table, columns: readonly Column[], sources: readonly number[]): void {
  let first: { row: number; column: number; reason: string } | undefined;
  columns.forEach((column, k) => {
    const j = sources[k];
    const text = table.texts.get(j);
    // Texts are numbered in order of appearance, so the first bad one is the earliest.
    for (const [string, code] of text?.codeOf ?? []) {
      const reason = faultOf(string, column);
      if (!reason || !text) continue;
      const row = text.codes.indexOf(code);
      if (!first || row < first.row) first = { row, column: j, reason };
      break;
    }
  });
  if (first) throw new PlacedError(table, first.row, first.column, first.reason);
}

function faultOf(text: string, { categories }: Column): string | undefined {
  if (text === "") return EMPTY;
  return categories ? undefined : `${quoted(text)} is not a number. Correct it or remove the row`;
}

/** X, with `sources[k]` the table's column for `features[k]`. It may overwrite a disposable table. */
export function encodeFeatures(
  table: Table,
  features: readonly Column[],
  sources: readonly number[],
): Tensor {
  const { rows, values } = table;
  const starts: number[] = [];
  let width = 0;
  for (const { categories } of features) {
    starts.push(width);
    width += categories?.length ?? 1;
  }
  if (rows * width > MAX_VALUES) {
    const widest = features.reduce(
      (best, { categories = [] }, k) =>
        categories.length > (features[best].categories?.length ?? 0) ? k : best,
      0,
    );
    const cause = `column ${titleOf(table, sources[widest])} has ${features[widest].categories?.length} categories`;
    throw new RangeError(
      `one-hot encoding gives ${rows}×${width} values, past the limit of ${MAX_VALUES.toLocaleString("en")}: ${cause}`,
    );
  }

  const isRun = features.every(({ categories }, k) => !categories && sources[k] === sources[0] + k);
  if (isRun && table.disposable && rows * width >= LARGE) return closeUp(table, sources[0], width);

  const X = new ARRAY_TYPES[new Tensor(values).dtype](rows * width);
  const numeric = (list: readonly number[]): Int32Array =>
    Int32Array.from(list.filter((_, k) => !features[k].categories));
  copyColumns(table, numeric(sources), X, numeric(starts));
  features.forEach(({ categories }, k) => {
    if (!categories) return;
    const find = categoryFinder(categories, { plain: true });
    const cells = distinctCells(table, sources[k]);
    const places = cells.strings.map((cell, code) => find(cell, cells.values[code]));
    for (let i = 0; i < rows; i++) {
      const place = places[cells.codes[i]];
      if (place >= 0) X[i * width + starts[k] + place] = 1;
    }
    const list = listed(cells.strings.filter((_, code) => places[code] < 0).map(quoted));
    if (!list) return;
    table.notes.push(
      `Column ${titleOf(table, sources[k])} has ${list}, not seen in training: taken as none of its categories.`,
    );
  });
  return new Tensor(X, [rows, width]);
}

function copyColumns(
  { rows, width, values }: Table,
  from: Int32Array,
  X: NumericArray,
  to: Int32Array,
): void {
  const stride = X.length / rows;
  for (let i = 0; i < rows; i++) {
    for (let k = 0; k < from.length; k++) X[i * stride + to[k]] = values[i * width + from[k]];
  }
}

/** Closes up a run of columns in the table's own memory, which halves the peak for a large file. */
function closeUp({ rows, width, values }: Table, first: number, count: number): Tensor {
  for (let i = 0; i < rows; i++) values.copyWithin(i * count, i * width + first, i * width + first + count);
  return new Tensor(values.subarray(0, rows * count), [rows, count]);
}
