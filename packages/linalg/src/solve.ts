import { formatShape, Tensor, toTensor, type TensorLike } from "@tenfold/tensor-core";
import { overflow, requireFinite, toSquare } from "./checks.js";
import { conditionOf } from "./condition.js";
import { LuFactors } from "./lu-factors.js";
import { MatrixError } from "./matrix-error.js";
import { balance } from "./scaling.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

/** At this condition number, rounding A's entries alone can make it singular. */
const SINGULAR = 1 / Number.EPSILON;

/** The X with A·X = B. B is a vector or a matrix, and X has its shape. */
export function solve(A: TensorLike, B: TensorLike, options?: LinalgOptions): Tensor<Float64Array> {
  const name = "solve: A";
  const square = toSquare(A, name);
  const right = toTensor(B, "solve: B");
  if (right.shape.length > 2 || right.shape[0] !== square.rows) {
    const shapes = `A is ${formatShape(square.shape)}, but B is ${formatShape(right.shape)}`;
    throw new MatrixError(
      "shape",
      `solve: ${shapes}. B must be a vector or a matrix with ${square.rows} rows.`,
    );
  }
  return Workspace.run(options, (space) => {
    const loaded = space.load(right);
    if (Number.isNaN(loaded.largest())) requireFinite(right, "solve: B");
    const factors = new LuFactors(space, square, name);
    const condition = conditionOf(factors);
    if (condition >= SINGULAR) return solveBalanced(space, square, right, condition, "solve");
    const X = factors.solve(loaded);
    if (Number.isNaN(X.largest())) throw overflow("solve");
    return X.read().reshape(right.shape);
  });
}

/** A⁻¹. To apply it to something, `solve` is faster and more accurate. */
export function inverse(A: TensorLike, options?: LinalgOptions): Tensor<Float64Array> {
  const name = "inverse: A";
  const square = toSquare(A, name);
  return Workspace.run(options, (space) => {
    const factors = new LuFactors(space, square, name);
    const { LU, order, n } = factors;
    const X = factors.unorderedInverse();
    const condition = conditionOf(factors, X);
    if (condition >= SINGULAR)
      return solveBalanced(space, square, space.identity(n).read(), condition, "inverse");
    space.machine.parallel("placeColumns", n, X.grain, X.address, X.row, n, order.address, LU.address);
    return LU.read();
  });
}

/** A last try for a matrix that may only seem singular, because its rows or columns are in very different units. */
function solveBalanced(
  space: Workspace,
  A: Tensor,
  B: Tensor,
  condition: number,
  caller: string,
): Tensor<Float64Array> {
  const balanced = balance(A);
  const factors = balanced && new LuFactors(space, balanced.A, caller);
  if (!factors || conditionOf(factors) >= SINGULAR) {
    const size = condition === Infinity ? "infinite" : `about ${condition.toExponential(1)}`;
    throw new MatrixError(
      "singular",
      `${caller}: A is singular to working precision: its condition number is ${size}.`,
    );
  }
  const scaleRows = ({ data }: Tensor, scales: Float64Array): Tensor<Float64Array> =>
    new Tensor(
      Float64Array.from(data, (value, k) => value * scales[Math.floor(k / B.columns)]),
      B.shape,
    );
  const X = scaleRows(factors.solve(space.load(scaleRows(B, balanced.rows))).read(), balanced.columns);
  if (!X.data.every(Number.isFinite)) throw overflow(caller);
  return X;
}
