import { toVector, type TensorLike } from "@tenfold/tensor-core";

export type Label = string | number;

/** One label for each row: an array, or numbers as a typed array, a tensor or a single column. */
export type Labels<L extends Label = Label> = readonly L[] | (number extends L ? TensorLike : never);

/** A label as errors quote it, so that `1` and `"1"` differ. */
export const quote = (label: unknown): string =>
  typeof label === "string" ? JSON.stringify(label) : String(label);

/** Checks that the labels are all finite numbers or all text. `name` opens each error. */
export function toLabels<L extends Label>(y: Labels<L>, name: string): ArrayLike<L> {
  let labels: ArrayLike<unknown>;
  if (!Array.isArray(y)) labels = toVector(y as TensorLike, name).data;
  else labels = Array.isArray(y[0]) ? y.map((row) => (row?.length === 1 ? row[0] : row)) : y;

  const isText = typeof labels[0] === "string";
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (isText ? typeof label === "string" : Number.isFinite(label)) continue;
    if (typeof label === "string" || Number.isFinite(label)) {
      throw new TypeError(
        `${name} mixes text and numbers: ${quote(labels[0])} in row 1, ${quote(label)} in row ${i + 1}.`,
      );
    }
    const found = Array.isArray(label) ? `${label.length} values` : quote(label);
    throw new TypeError(
      `${name} has ${found} in row ${i + 1}, where one label (text or a finite number) belongs.`,
    );
  }
  return labels as ArrayLike<L>;
}

/** The distinct labels of all the lists, in ascending order. */
export function classesOf<L extends Label>(...lists: ArrayLike<L>[]): L[] {
  const seen = new Set<L>();
  for (const labels of lists) for (let i = 0; i < labels.length; i++) seen.add(labels[i]);
  return [...seen].sort((a, b) => (a < b ? -1 : 1));
}

/** Each label's place in `classes`, or −1. */
export function classIndices<L extends Label>(labels: ArrayLike<L>, classes: readonly L[]): Int32Array {
  const places = new Map(classes.map((label, k) => [label, k]));
  const indices = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) indices[i] = places.get(labels[i]) ?? -1;
  return indices;
}

export function assertOneLabelPerRow(name: string, rows: number, labels: number): void {
  if (rows !== labels) throw new RangeError(`${name}: X has ${rows} rows but y has ${labels} labels.`);
}
