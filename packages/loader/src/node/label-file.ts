import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Variables } from "@tenfold/datafiles";
import { isLone } from "../arrays/from-arrays.js";
import { isColumn } from "../arrays/labels.js";
import type { Request } from "../data.js";

/** How the name of a file of labels follows from that of its examples. */
const RENAMES: [RegExp, string[]][] = [
  [/images?|features|data/i, ["labels", "label", "Labels"]],
  [/(?<![a-z])x(?![a-z])|^x(?=train|test|val)/i, ["y", "Y"]],
];

/** The file that `label` names, if it names one. Without `label`, the one that lies beside a lone array. */
export function labelPathFor(path: string, file: Variables, label: Request["label"]): string | undefined {
  if (label === undefined)
    return /^(IDX|NP[YZ])$/.test(file.format) && isLone(file) ? labelFileBeside(path) : undefined;
  if (typeof label !== "string" || isColumn(label) || file.sparse?.attributes) return undefined;
  if ([...file.variables, ...file.texts, ...file.refused].some(({ name }) => name === label))
    return undefined;
  return /[./\\]|ubyte/.test(label) || existsSync(label) ? label : undefined;
}

/** `train-labels-idx1-ubyte` for `train-images-idx3-ubyte`, or `y_test.npy` for `X_test.npy`, gzipped or not. */
function labelFileBeside(path: string): string | undefined {
  const name = basename(path).replace(/\.gz$/i, "");
  return RENAMES.filter(([pattern]) => pattern.test(name))
    .flatMap(([pattern, words]) => words.map((word) => name.replace(pattern, word).replace(/idx\d/, "idx1")))
    .flatMap((sibling) => [sibling, sibling.replace(/\.npz$/i, ".npy")])
    .flatMap((sibling) => [sibling, `${sibling}.gz`])
    .map((sibling) => join(dirname(path), sibling))
    .find((candidate) => existsSync(candidate));
}
