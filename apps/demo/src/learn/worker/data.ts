import { courseDigits, displayData, unseenDigits, type Digits } from "@tenfold/datasets-digits";
import type { Tensor } from "@tenfold/tensor-core";
import { SIDE, type Pictures } from "../pictures.js";

export type SetName = "training" | "unseen";

/** Some rows of a set of digits. */
export interface Sample extends Pick<Digits, "X" | "y"> {
  readonly rows: Int32Array;
}

let loading: Promise<Record<SetName, Digits>> | undefined;

export function loadDigits(): Promise<Record<SetName, Digits>> {
  loading ??= Promise.all([courseDigits(), unseenDigits()]).then(([training, unseen]) => ({
    training,
    unseen,
  }));
  return loading;
}

/** Evenly spaced rows. The sets are sorted by digit, so each digit gets an equal share. */
export function sample({ X, y }: Digits, count = X.rows): Sample {
  const rows = new Int32Array(count).map((_, i) => Math.floor((i * X.rows) / count));
  return { rows, X: count === X.rows ? X : X.selectRows(rows), y: Uint8Array.from(rows, (row) => y[row]) };
}

export function toPictures(X: Tensor, shading: Pictures["shading"]): Pictures {
  return { data: displayData(X, SIDE, { columns: 1, shading }).data, count: X.rows, shading };
}
