import { accuracy, fromThetas, type Label } from "@tenfold/classifier";
import { formatShape, Tensor } from "@tenfold/tensor-core";
import { percent } from "../terminal/text.js";

interface Examples {
  readonly X: Tensor;
  readonly y: readonly Label[];
}

/** The classic mistake that keeps two layers of weights from fitting the data, if there is one. */
export function diagnose(thetas: readonly Tensor[], data: Examples): string | undefined {
  return shapeFault(thetas, data.X) ?? labelFault(data.y, thetas[1].rows) ?? arrangementFault(thetas, data);
}

export function hasColumnOfOnes({ data, columns }: Tensor): boolean {
  return data.every((value, i) => i % columns > 0 || value === 1);
}

function shapeFault(thetas: readonly Tensor[], X: Tensor): string | undefined {
  for (const [l, theta] of thetas.entries()) {
    const inputs = l === 0 ? X.columns : thetas[0].rows;
    const size = `Theta${l + 1} is ${formatShape(theta.shape)}`;
    if (!theta.data.every(Number.isFinite))
      return `Theta${l + 1} holds NaN or infinity: its training diverged.`;
    if (theta.shape.length === 2 && theta.columns === inputs + 1) continue;
    if (theta.rows === inputs + 1) return `${size}: the weights are transposed. Each unit should be a row.`;
    if (theta.columns !== inputs)
      return `${size}, but ${inputs} inputs and an intercept need ${inputs + 1} columns.`;
    return l === 0 && hasColumnOfOnes(X)
      ? "X already has the intercept's column of ones. The functions add it themselves."
      : `${size}: the intercept column is missing. It comes first, and makes ${inputs + 1} columns.`;
  }
}

function labelFault(y: readonly Label[], outputs: number): string | undefined {
  const stray = y.find(
    (label) => !(Number.isInteger(label) && Number(label) >= 1 && Number(label) <= outputs),
  );
  if (stray === undefined) return undefined;
  const fault = `y holds the label ${stray}, but the network's outputs are the labels 1 to ${outputs}.`;
  return stray === 0 && outputs === 10 ? `${fault} The course gives the digit 0 the label 10.` : fault;
}

/** Undoes each mistake that keeps the shapes right, and names the one whose undoing removes most of the errors. */
function arrangementFault(thetas: readonly Tensor[], { X, y }: Examples): string | undefined {
  const [Theta1, Theta2] = thetas;
  const score = (candidate: readonly Tensor[]): number =>
    accuracy<Label>(y, fromThetas(candidate).predict(X));
  const asGiven = score(thetas);
  if (asGiven > 0.9) return undefined;

  const indices = (length: number, from: (i: number) => number): number[] =>
    Array.from({ length }, (_, i) => from(i));
  const columns = (theta: Tensor, from: (j: number) => number): Tensor =>
    theta.transpose().selectRows(indices(theta.columns, from)).transpose();
  const interceptFirst = (theta: Tensor): Tensor =>
    columns(theta, (j) => (j + theta.columns - 1) % theta.columns);
  const outputsFrom = (first: number): Tensor =>
    Theta2.selectRows(indices(Theta2.rows, (k) => (k + first) % Theta2.rows));
  const side = Math.sqrt(X.columns);
  const repairs: Record<string, readonly Tensor[]> = {
    "The outputs are one place off the labels: the digit 0 has the label 10, so its unit comes last.": [
      Theta1,
      outputsFrom(1),
    ],
    "The labels are each digit plus 1. The course keeps 1 to 9, and gives the digit 0 the label 10.": [
      Theta1,
      outputsFrom(Theta2.rows - 1),
    ],
    "The intercept is in the last column of the weights. It belongs in the first.":
      thetas.map(interceptFirst),
    "The weights are transposed: they were unrolled by columns and reshaped by rows.": thetas.map(
      ({ data, shape }) => Tensor.fromColumnMajor(data, shape),
    ),
    "The weights are transposed: they were unrolled by rows and reshaped by columns.": thetas.map((theta) =>
      theta.transpose().reshape(theta.shape),
    ),
    ...(Number.isInteger(side) && {
      "The pictures are transposed: one file unrolls them by rows and the other by columns.": [
        columns(Theta1, (j) => j && 1 + ((j - 1) % side) * side + Math.floor((j - 1) / side)),
        Theta2,
      ],
    }),
  };
  // On a handful of rows, a repair can help by chance.
  const needed = Math.max((1 - asGiven) * 0.75, 20 / X.rows);
  for (const [cause, repaired] of Object.entries(repairs)) {
    const result = score(repaired);
    if (result - asGiven >= needed)
      return `${cause} Put right, ${percent(asGiven)} becomes ${percent(result)}.`;
  }
}
