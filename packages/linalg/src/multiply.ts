import { formatShape, Tensor, toMatrix, toTensor, type TensorLike } from "@tenfold/tensor-core";
import { productByLoops } from "@tenfold/tensor-core/internal";
import { overflow, requireFinite } from "./checks.js";
import { MatrixError } from "./matrix-error.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

/** Up to this many multiply-adds, a plain loop is done before the kernels would have their copies. */
const TINY = 512;

/** A·B. B may be a vector, and then so is the result. */
export function multiply(A: TensorLike, B: TensorLike, options?: LinalgOptions): Tensor<Float64Array> {
  const left = toMatrix(A, "multiply: A");
  const right = toTensor(B, "multiply: B");
  if (right.shape.length > 2 || right.shape[0] !== left.shape[1]) {
    const shapes = `${formatShape(left.shape)} by ${formatShape(right.shape)}`;
    throw new MatrixError(
      "shape",
      `multiply: cannot multiply ${shapes}: B must have a row for each column of A.`,
    );
  }
  const { rows } = left;
  const { columns } = right;
  // Against a vector, copying A in would cost more than the product.
  const data =
    columns <= 2 || left.data.length * columns <= TINY
      ? byLoops(left, right)
      : byKernels(left, right, options);
  if (data) return new Tensor(data, right.shape.length === 1 ? [rows] : [rows, columns]);
  // Any value that is not finite reaches the product, so only now need the factors be searched.
  requireFinite(left, "multiply: A");
  requireFinite(right, "multiply: B");
  throw overflow("multiply");
}

function byLoops(A: Tensor, B: Tensor): Float64Array | undefined {
  const C = productByLoops(A, B);
  for (let i = 0; i < C.length; i++) if (!Number.isFinite(C[i])) return undefined;
  return C;
}

function byKernels(A: Tensor, B: Tensor, options?: LinalgOptions): Float64Array | undefined {
  return Workspace.run(options, (space) => {
    const C = space.zeros(A.rows, B.columns).setProduct(space.load(A), space.load(B));
    return Number.isNaN(C.largest()) ? undefined : C.read().data;
  });
}
