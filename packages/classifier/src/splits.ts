import { Random } from "@tenfold/tensor-core";
import { classesOf, classIndices, toLabels, type Labels } from "./labels.js";

/** Row indices, in ascending order. Every row is in exactly one of the two. */
export interface Split {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

export interface SplitOptions {
  /** Default: 0.2. */
  readonly testFraction?: number;
  /** Default: 0. */
  readonly seed?: number;
}

export interface FoldOptions {
  /** Default: 5. */
  readonly folds?: number;
  /** Default: 0. */
  readonly seed?: number;
}

/** Holds out a random part of each class, in proportion. At least one row of each stays for training. */
export function stratifiedSplit(y: Labels, { testFraction = 0.2, seed }: SplitOptions = {}): Split {
  if (!(testFraction > 0 && testFraction < 1)) {
    throw new RangeError(`stratifiedSplit: testFraction must lie between 0 and 1, but is ${testFraction}.`);
  }
  const { rows, groups } = shuffledClasses(y, seed, "stratifiedSplit");
  const shares = groups.map((group) => group.length * testFraction);
  const counts = shares.map(Math.floor);
  // Rounding down leaves rows over. They go to the classes that lost most by it.
  let missing = Math.max(1, Math.round(rows * testFraction)) - counts.reduce((sum, count) => sum + count, 0);
  const byLoss = [...groups.keys()].sort((a, b) => (shares[b] % 1) - (shares[a] % 1));
  for (const k of byLoss) if (counts[k] + 1 < groups[k].length && missing-- > 0) counts[k]++;

  const tested = new Uint8Array(rows);
  groups.forEach((group, k) => group.slice(0, counts[k]).forEach((row) => (tested[row] = 1)));
  if (!tested.includes(1)) throw new RangeError("stratifiedSplit: no class has a second row to hold out.");
  return splitBy(rows, (row) => tested[row] === 1);
}

/**
 * Splits that test each row once, each with every class in proportion. A class's only row is never tested,
 * so that every split trains on every class.
 */
export function stratifiedFolds(y: Labels, { folds = 5, seed }: FoldOptions = {}): Split[] {
  const { rows, groups } = shuffledClasses(y, seed, "stratifiedFolds");
  const foldOf = new Int32Array(rows).fill(-1);
  let dealt = 0;
  for (const group of groups) if (group.length > 1) for (const row of group) foldOf[row] = dealt++ % folds;
  if (!(Number.isInteger(folds) && folds >= 2 && folds <= dealt)) {
    throw new RangeError(
      `stratifiedFolds: folds must be a whole number from 2 to the number of rows that can be tested (${dealt}), but is ${folds}.`,
    );
  }
  return Array.from({ length: folds }, (_, fold) => splitBy(rows, (row) => foldOf[row] === fold));
}

function shuffledClasses(
  y: Labels,
  seed: number | undefined,
  name: string,
): { rows: number; groups: number[][] } {
  const labels = toLabels(y, `${name}: y`);
  const classes = classesOf(labels);
  const indices = classIndices(labels, classes);
  const groups = classes.map((): number[] => []);
  for (const row of new Random(seed).permutation(labels.length)) groups[indices[row]].push(row);
  return { rows: labels.length, groups };
}

function splitBy(rows: number, isTested: (row: number) => boolean): Split {
  const order = new Int32Array(rows);
  let [trained, tested] = [0, rows];
  for (let row = 0; row < rows; row++) order[isTested(row) ? --tested : trained++] = row;
  return { train: order.slice(0, trained), test: order.slice(trained).reverse() };
}
