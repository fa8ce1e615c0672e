import { Tensor, type Output } from "@tenfold/tensor-core";

/** The index of row i's class. Scores decide, since probabilities tie once they round to 1. */
export function bestClass({ data, columns }: Tensor, i: number): number {
  if (columns === 1) return data[i] > 0 ? 1 : 0;
  const row = i * columns;
  let best = 0;
  for (let k = 1; k < columns; k++) if (data[row + k] > data[row + best]) best = k;
  return best;
}

const logSigmoid = (z: number): number => Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));

/**
 * The logarithm of each class's probability, exact at any magnitude. Several sigmoid outputs are scaled to
 * sum to 1, as in scikit-learn's one-vs-rest.
 */
export function logProbabilities({ data, rows, columns }: Tensor, output: Output): Tensor<Float64Array> {
  const result = Tensor.zeros([rows, Math.max(columns, 2)]);
  const logs = result.data;
  if (columns === 1) {
    for (let i = 0; i < rows; i++) {
      logs[2 * i] = logSigmoid(-data[i]);
      logs[2 * i + 1] = logSigmoid(data[i]);
    }
    return result;
  }
  for (let start = 0; start < logs.length; start += columns) {
    const end = start + columns;
    let max = -Infinity;
    for (let at = start; at < end; at++) {
      logs[at] = output === "softmax" ? data[at] : logSigmoid(data[at]);
      if (logs[at] > max) max = logs[at];
    }
    let sum = 0;
    for (let at = start; at < end; at++) sum += Math.exp(logs[at] - max);
    const logSum = Math.log(sum);
    for (let at = start; at < end; at++) logs[at] = logs[at] - max - logSum;
  }
  return result;
}
