import { Random } from "@tenfold/tensor-core";
import { featuresOf, trainTable } from "../src/index.js";

/** Rows from `make(i, uniform)`, each with a label unless it has one of its own. */
export function rowsOf(length, make) {
  const random = new Random(1);
  return Array.from({ length }, (_, i) => ({ label: i % 2, ...make(i, () => random.next()) }));
}

export const train = (rows, options) => trainTable(rows, { label: "label", ...options });

/** What is learnt of the column `x`, beside a column of numbers and a label. */
export async function learnt(cells, options) {
  const { model, notes } = await train(
    cells.map((x, i) => ({ x, other: i % 3, label: i % 2 })),
    options,
  );
  const names = featuresOf(model.encoding).map(({ name }) => name);
  /** The features of one cell that are not 0, by name. */
  const encode = (x, more) => {
    const { X } = model.encode([{ x, other: 0 }], more);
    return Object.fromEntries(names.map((name, j) => [name, X.data[j]]).filter(([, value]) => value));
  };
  return { column: model.encoding.columns[0], names, encode, notes: notes.join("\n") };
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));
