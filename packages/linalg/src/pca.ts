import { columnStatistics, formatShape, Tensor, toMatrix, type TensorLike } from "@tenfold/tensor-core";
import { overflow, requireFinite } from "./checks.js";
import { MatrixError } from "./matrix-error.js";
import { multiply } from "./multiply.js";
import { unitScale } from "./scaling.js";
import { orient } from "./spectral/decompose.js";
import { principalAxes } from "./spectral/principal-axes.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

export interface PcaOptions extends LinalgOptions {
  /** How many to keep. Default, and at most: the smaller of X's two sizes. */
  readonly components?: number;
}

export interface Pca {
  /** One unit vector a row, by falling variance, as in scikit-learn. Each one's largest entry is positive. */
  readonly components: Tensor<Float64Array>;
  /** The sample variance (over rows − 1) along each component. */
  readonly variances: Float64Array;
  /** Each component's share of the total variance. */
  readonly explained: Float64Array;
  readonly mean: Float64Array;
  /** Each row's coordinates along the components. */
  transform(X: TensorLike): Tensor<Float64Array>;
  /** The rows that have the given coordinates. */
  inverseTransform(scores: TensorLike): Tensor<Float64Array>;
}

/** The principal components of a table with one example a row. */
export function pca(table: TensorLike, options: PcaOptions = {}): Pca {
  const X = toMatrix(table, "pca: X");
  const most = Math.min(X.rows, X.columns);
  const { components: count = most } = options;
  if (X.rows < 2 || most === 0) {
    throw new MatrixError(
      "shape",
      `pca: X needs two rows and a column at least, but is ${formatShape(X.shape)}.`,
    );
  }
  if (!(Number.isInteger(count) && count >= 1 && count <= most)) {
    throw new RangeError(`pca: components must be a whole number from 1 to ${most}, but is ${count}.`);
  }
  const { mean, largest } = columnStatistics(X, options);
  if (!mean.every(Number.isFinite)) {
    requireFinite(X, "pca: X");
    throw overflow("pca");
  }
  const scale = unitScale(largest.reduce((a, b) => Math.max(a, b)));

  return Workspace.run(options, (space) => {
    const { values, vectors, total } = principalAxes(space, X, mean, scale, count);
    orient(vectors);
    const components = vectors.read();
    // Rounding leaves a direction without variance a little either side of zero.
    const squares = values.map((value) => Math.max(value, 0));
    const variances = squares.map((value) => value / (X.rows - 1) / scale / scale);
    if (variances[0] === Infinity) throw overflow("pca");
    return {
      components,
      variances,
      explained: squares.map((value) => (total > 0 ? value / total : 0)),
      mean,
      transform: (rows) => {
        const { data, shape } = withColumns(rows, mean.length, "pca.transform: X");
        return multiply(
          addToRows(new Tensor(new Float64Array(data), shape), -1, mean),
          components.transpose(),
          options,
        );
      },
      inverseTransform: (scores) =>
        addToRows(
          multiply(withColumns(scores, count, "pca.inverseTransform: scores"), components, options),
          1,
          mean,
        ),
    };
  });
}

function withColumns(input: TensorLike, columns: number, name: string): Tensor {
  const X = toMatrix(input, name);
  if (X.columns !== columns)
    throw new MatrixError("shape", `${name} must have ${columns} columns, but has ${X.columns}.`);
  requireFinite(X, name);
  return X;
}

function addToRows(X: Tensor<Float64Array>, factor: number, row: Float64Array): Tensor<Float64Array> {
  const { data } = X;
  for (let start = 0; start < data.length; start += row.length) {
    for (let j = 0; j < row.length; j++) data[start + j] += factor * row[j];
  }
  return X;
}
