import type { Loss, LossOnLine, Matrix, Output, ScoreLines, ScorePoints, Steps } from "../backend.js";
import { dense, DenseMatrix } from "./dense-matrix.js";
import { HEAVY, rowsFor } from "./grains.js";
import { Machine } from "./machine.js";

/** Each problem's part of a chunk is long enough to repay a call. */
const SHORTEST_RUN = 256;

const addressOf = (A: Matrix | undefined): number => (A ? dense(A).address : 0);

/** Without Y, the gradient is just the softmax's probabilities. */
export function crossEntropy(
  machine: Machine,
  output: Output,
  Z: DenseMatrix,
  Y?: Matrix,
  weights?: Matrix,
): Loss {
  const [y, w] = [addressOf(Y), addressOf(weights)];
  const gradient = new DenseMatrix(machine, Z.rows, Z.columns);
  const loss =
    output === "sigmoid" || Z.size === 0
      ? machine.sum("sigmoidLoss", Z.size, 3 * HEAVY, Z.address, y, w, gradient.address)
      : machine.sum("softmaxLoss", Z.rows, rowsFor(HEAVY, Z), Z.columns, Z.address, y, w, gradient.address);
  return { loss, gradient };
}

export function crossEntropyAlong(
  machine: Machine,
  output: Output,
  { Z, D, Y, weights }: ScoreLines,
  steps: Steps,
  { scores, gradient }: ScorePoints,
): (LossOnLine | undefined)[] {
  const problems = steps.length;
  const band = dense(Z).size / problems;
  const columns = output === "softmax" ? Z.columns : 0;
  const count = band / (columns || 1);
  // The chunks do not depend on how many problems there are, so each gets the sums that it would get alone.
  const grain = columns
    ? rowsFor(HEAVY, Z)
    : SHORTEST_RUN * Math.max(1, Math.min(8, Math.floor(band / 16 / SHORTEST_RUN)));
  const chunks = Math.ceil(count / grain);
  return machine.heap.borrow(8 * problems * (3 + 2 * chunks), (address) => {
    const values = machine.heap.view(Float64Array, address, 3 * problems);
    for (let k = 0; k < problems; k++) values[2 * problems + k] = steps[k] ?? -Infinity;
    const sums = address + values.byteLength;
    // prettier-ignore
    machine.parallel(
      "lossAlong", count, grain, grain, sums, problems, address + 16 * problems, band, columns,
      addressOf(Z), addressOf(D), addressOf(Y), addressOf(weights), addressOf(scores), addressOf(gradient),
    );
    Machine.for("float64", 1).kernels.sumColumns(0, 2 * problems, sums, chunks, 2 * problems, address);
    return steps.map((step, k) =>
      step === undefined ? step : { loss: values[2 * k], slope: values[2 * k + 1] },
    );
  });
}
