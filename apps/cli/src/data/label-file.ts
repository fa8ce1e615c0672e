import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { labelsIn, type Labels } from "./labels.js";
import { hasLabelName } from "./names.js";
import { openFile } from "./open.js";

/** How the name of a file of labels follows from that of its examples. */
const RENAMES: [RegExp, string[]][] = [
  [/images?|features|data/i, ["labels", "label", "Labels"]],
  [/(?<![a-z])x(?![a-z])|^x(?=train|test|val)/i, ["y", "Y"]],
];

/** `train-labels-idx1-ubyte` for `train-images-idx3-ubyte`, or `y_test.npy` for `X_test.npy`, gzipped or not. */
export function labelFileBeside(path: string): string | undefined {
  const name = basename(path).replace(/\.gz$/i, "");
  return RENAMES.filter(([pattern]) => pattern.test(name))
    .flatMap(([pattern, words]) => words.map((word) => name.replace(pattern, word).replace(/idx\d/, "idx1")))
    .flatMap((sibling) => [sibling, `${sibling}.gz`])
    .map((sibling) => join(dirname(path), sibling))
    .find((candidate) => existsSync(candidate));
}

export async function readLabelFile(path: string): Promise<Labels> {
  const file = await openFile(path);
  if (file instanceof Uint8Array) throw new Error(`${path}: a file of labels must be IDX, NumPy or .mat.`);
  const all = labelsIn(file, () => true);
  const found = all.length > 1 ? all.filter(hasLabelName) : all;
  if (found.length !== 1)
    throw new Error(`${path}: a file of labels must hold one list of them, but it holds ${all.length}.`);
  return { name: path, values: found[0].values };
}
