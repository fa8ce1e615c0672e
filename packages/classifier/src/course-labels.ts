import { toVector, type TensorLike } from "@tenfold/tensor-core";
import { assertOneLabelPerRow } from "./labels.js";

/** The course's labels, 1 to K, as class indices from 0. `name` opens each error. */
export function courseLabels(y: TensorLike, K: number, rows: number, name: string): Int32Array {
  if (!Number.isInteger(K) || K < 2)
    throw new RangeError(`${name}: there must be 2 labels or more, not ${K}.`);
  const { data } = toVector(y, `${name}: y`);
  assertOneLabelPerRow(name, rows, data.length);
  const labels = new Int32Array(rows);
  for (let i = 0; i < rows; i++) {
    if (!(Number.isInteger(data[i]) && data[i] >= 1 && data[i] <= K)) {
      const hint = data[i] === 0 ? " The course gives digit 0 the label 10." : "";
      throw new RangeError(
        `${name}: labels run from 1 to ${K}, but y has ${data[i]} in row ${i + 1}.${hint}`,
      );
    }
    labels[i] = data[i] - 1;
  }
  return labels;
}
