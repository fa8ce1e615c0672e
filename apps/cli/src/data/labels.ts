import type { Label } from "@tenfold/classifier";
import type { Variables } from "@tenfold/datafiles";
import type { Tensor } from "@tenfold/tensor-core";
import type { Named } from "./names.js";

export interface Labels {
  name: string;
  values: Label[];
}

export function isVector({ shape }: Tensor): boolean {
  return shape.filter((length) => length !== 1).length <= 1;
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
