import { formatShape, Tensor, toMatrix, toTensor, type TensorLike } from "@tenfold/tensor-core";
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

/** In tiles of 2×2, which halves the loads. At an odd edge a tile's two rows, or columns, are the same one. */
function byLoops(
  { data: a, rows }: Tensor,
  { data: b, rows: depth, columns }: Tensor,
): Float64Array | undefined {
  const c = new Float64Array(rows * columns);
  let poison = 0;
  for (let top = 0; top < rows; top += 2) {
    const bottom = Math.min(top + 1, rows - 1);
    for (let left = 0; left < columns; left += 2) {
      const right = Math.min(left + 1, columns - 1);
      // prettier-ignore
      let w = 0, x = 0, y = 0, z = 0;
      for (let k = 0; k < depth; k++) {
        // prettier-ignore
        const p = a[top * depth + k], q = a[bottom * depth + k], r = b[k * columns + left], s = b[k * columns + right];
        w += p * r;
        x += p * s;
        y += q * r;
        z += q * s;
      }
      c[top * columns + left] = w;
      c[top * columns + right] = x;
      c[bottom * columns + left] = y;
      c[bottom * columns + right] = z;
      poison += w - w + (x - x) + (y - y) + (z - z);
    }
  }
  return poison === 0 ? c : undefined;
}

function byKernels(A: Tensor, B: Tensor, options?: LinalgOptions): Float64Array | undefined {
  return Workspace.run(options, (space) => {
    const C = space.zeros(A.rows, B.columns).setProduct(space.load(A), space.load(B));
    return Number.isNaN(C.largest()) ? undefined : C.read().data;
  });
}
