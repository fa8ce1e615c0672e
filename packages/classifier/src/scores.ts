import { Tensor, type Engine, type Matrix, type Output } from "@tenfold/tensor-core";

/** Each row's class, from `into[start]` on. With no threshold scores decide, since probabilities tie once they round to 1. */
export function writePredictions<L>(
  engine: Engine,
  Z: Matrix,
  { classes, output, threshold }: { classes: readonly L[]; output: Output; threshold?: number },
  into: L[],
  start: number,
): void {
  if (threshold !== undefined) {
    const logs = logProbabilities(engine.read(Z), output).data;
    for (let i = 0; i < Z.rows; i++)
      into[start + i] = classes[Number(Math.exp(logs[2 * i + 1]) >= threshold)];
    return;
  }
  const { data } = engine.read(engine.argmax(scoreEachClass(engine, Z)));
  for (let i = 0; i < data.length; i++) into[start + i] = classes[data[i]];
}

/** A single score z stands for −z and z. */
function scoreEachClass(engine: Engine, Z: Matrix): Matrix {
  return Z.columns === 1 ? engine.matmul(Z, engine.matrix([-1, 1])) : Z;
}

/** Sigmoids that sum to less than this have lost digits to underflow. */
const UNDERFLOW = 1e-200;

/** Each class's probability. Several sigmoid outputs are scaled to sum to 1, as in scikit-learn's one-vs-rest. */
export function writeProbabilities(engine: Engine, Z: Matrix, output: Output, into: Float64Array): void {
  if (output === "softmax") return void engine.read(engine.activate("softmax", Z), into);
  const scores = scoreEachClass(engine, Z);
  const { columns } = engine.read(engine.activate("sigmoid", scores), into);
  for (let start = 0; start < into.length; start += columns) {
    let sum = 0;
    for (let at = start; at < start + columns; at++) sum += into[at];
    if (sum > UNDERFLOW) {
      for (let at = start; at < start + columns; at++) into[at] /= sum;
    } else {
      // So far below 0, σ(z) is e^z.
      const row = engine.selectRows(scores, [start / columns]);
      engine.read(engine.activate("softmax", row), into.subarray(start, start + columns));
    }
  }
}

const logSigmoid = (z: number): number => Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));

/** The logarithm of each class's probability, exact even where the probability itself rounds to 0. */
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
