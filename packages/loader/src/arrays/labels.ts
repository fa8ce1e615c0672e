import type { Bytes, FileFormat, Variables } from "@tenfold/datafiles";
import { openBytes } from "@tenfold/datafiles/internal";
import type { Tensor } from "@tenfold/tensor-core";
import type { Labels } from "../data.js";
import { hasLabelName, type Named } from "./names.js";

export function isVector({ shape }: Tensor): boolean {
  return shape.filter((length) => length !== 1).length <= 1;
}

export function isColumn(label: string | number): boolean {
  return /^(\d+|first|last)$/.test(String(label));
}

/** Every variable that has the form of labels: text, a vector, or a one-hot matrix that `named` picks. */
export function labelsIn(file: Variables, named: (variable: Named) => boolean): Labels[] {
  const numeric = file.variables.flatMap(({ name, tensor }) => {
    const values = isVector(tensor) ? Array.from(tensor.data) : named({ name }) && fromOneHot(tensor);
    return values ? [{ name, values }] : [];
  });
  const texts = file.texts.map(({ name, strings }) => ({ name, values: [...strings] }));
  return [...numeric, ...texts].filter(({ values }) => values.length > 0);
}

/** The place of each example's 1, counted from 0. The examples lie along the longer axis. */
function fromOneHot(tensor: Tensor): number[] | undefined {
  if (tensor.shape.length !== 2 || tensor.data.some((value) => value !== 0 && value !== 1)) return undefined;
  const byRows = tensor.rows < tensor.columns ? tensor.transpose() : tensor;
  const places = Array.from({ length: byRows.rows }, (_, i) => byRows.row(i).indexOf(1));
  return places.every((place, i) => place >= 0 && byRows.row(i).lastIndexOf(1) === place)
    ? places
    : undefined;
}

/** Fractions may be classes where there are only a few of them. */
export function areClasses({ values }: Labels): boolean {
  if (values.every((value) => typeof value === "string" || Number.isInteger(value))) return true;
  return values.every(Number.isFinite) && new Set(values).size <= Math.min(20, values.length / 2);
}

/** The one list in a file of labels. */
export async function readLabels(
  bytes: Bytes,
  name: string,
  formats?: readonly FileFormat[],
): Promise<Labels> {
  const file = await openBytes(bytes, name, { formats });
  if (file instanceof Uint8Array) throw new Error(`${name}: a file of labels must be IDX, NumPy or .mat.`);
  const all = labelsIn(file, () => true);
  const found = all.length > 1 ? all.filter(hasLabelName) : all;
  if (found.length !== 1)
    throw new Error(`${name}: a file of labels must hold one list of them, but it holds ${all.length}.`);
  return { name, values: found[0].values };
}
