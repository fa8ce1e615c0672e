// The product of two matrices in JavaScript's memory. The larger one passes through the kernels' memory a band of its
// stored rows at a time, so that it is not held twice, and is multiplied while it is in the cache.
import type { NumericArray } from "../dtypes.js";
import { gemm, type Strided } from "../simd/gemm.js";
import { Machine } from "../simd/machine.js";
import { copyValues } from "./copy-values.js";
import { reverseAxes } from "./reverse-axes.js";

export interface Factor {
  readonly data: NumericArray;
  readonly rows: number;
  readonly columns: number;
  /** Whether `data` is stored by columns. */
  readonly transposed?: boolean;
}

/** Up to this many multiply-adds, a plain loop is done before the kernels would have their copies. */
const TINY = 1024;

/** The values in a band, against a vector and against a matrix. Only the second repays other threads. */
const VECTOR_BAND = 1 << 14;
const MATRIX_BAND = 1 << 19;

const flipped = ({ data, rows, columns, transposed }: Factor): Factor => ({
  data,
  rows: columns,
  columns: rows,
  transposed: !transposed,
});

/** The values from one row to the next, and from one column to the next. */
const rowStep = (A: Factor): number => (A.transposed ? 1 : A.columns);
const columnStep = (A: Factor): number => (A.transposed ? A.rows : 1);

/** A·B, stored by rows. */
export function product(A: Factor, B: Factor): Float64Array {
  const size = A.rows * B.columns;
  if (size * A.columns <= TINY || size === 1) return productByLoops(A, B);
  if (A.rows >= B.columns) return productByBands(A, B);
  // A·B = (Bᵀ·Aᵀ)ᵀ.
  const transpose = productByBands(flipped(B), flipped(A));
  if (A.rows === 1) return transpose;
  const C = new Float64Array(size);
  reverseAxes(transpose, [B.columns, A.rows], C);
  return C;
}

/** In tiles of 2×2, which halves the loads. At an odd edge a tile's two rows, or columns, are the same one. */
export function productByLoops(A: Factor, B: Factor): Float64Array {
  const { data: a, rows, columns: depth } = A;
  const { data: b, columns } = B;
  // prettier-ignore
  const aRow = rowStep(A), aColumn = columnStep(A), bRow = rowStep(B), bColumn = columnStep(B);
  const c = new Float64Array(rows * columns);
  for (let top = 0; top < rows; top += 2) {
    const bottom = Math.min(top + 1, rows - 1);
    for (let left = 0; left < columns; left += 2) {
      const right = Math.min(left + 1, columns - 1);
      // prettier-ignore
      let w = 0, x = 0, y = 0, z = 0;
      for (let k = 0, i = 0, j = 0; k < depth; k++, i += aColumn, j += bRow) {
        // prettier-ignore
        const p = a[top * aRow + i], q = a[bottom * aRow + i], r = b[left * bColumn + j], s = b[right * bColumn + j];
        w += p * r;
        x += p * s;
        y += q * r;
        z += q * s;
      }
      c[top * columns + left] = w;
      c[top * columns + right] = x;
      c[bottom * columns + left] = y;
      c[bottom * columns + right] = z;
    }
  }
  return c;
}

/** A band of A's rows gives those rows of C. A band of its columns, if it is stored so, gives a term of C's sum. */
function productByBands(A: Factor, B: Factor): Float64Array {
  const machine = Machine.for("float64");
  const { heap, kernels } = machine;
  const n = B.columns;
  const { rows: length, columns: width } = A.transposed ? flipped(A) : A;
  const height = Math.min(length, 4 * Math.ceil((n === 1 ? VECTOR_BAND : MATRIX_BAND) / width / 4));
  const out = new Float64Array(A.rows * n);
  heap.borrow(8 * (out.length + B.data.length + (height + 1) * width), (c) => {
    const b = c + 8 * out.length;
    const a = b + 8 * B.data.length;
    const result = heap.view(Float64Array, c, out.length);
    if (A.transposed) result.fill(0);
    copyValues(B.data, heap.view(Float64Array, b, B.data.length));
    for (let first = 0; first < length; first += height) {
      const count = Math.min(height, length - first);
      copyValues(
        A.data.subarray(first * width, (first + count) * width),
        heap.view(Float64Array, a, count * width),
      );
      if (n > 1 && A.transposed) {
        const C = { address: c, row: 8 * n };
        gemm(machine, {
          m: width,
          n,
          k: count,
          A: at(a, A),
          B: at(b + 8 * first * rowStep(B), B),
          C,
          addend: C,
        });
      } else if (n > 1) {
        gemm(machine, {
          m: count,
          n,
          k: width,
          A: at(a, A),
          B: at(b, B),
          C: { address: c + 8 * first * n, row: 8 * n },
        });
      } else if (A.transposed) {
        // weighRows would fill a last group of under 4 rows with 0·row, which is NaN if the row is infinite.
        const grouped = count - (count % 4);
        const sum = a + 8 * count * width;
        kernels.weighRows(0, grouped, 1, width, a, b + 8 * first, sum);
        kernels.addScaled(0, width, c, 1, sum, c);
        for (let i = grouped; i < count; i++)
          kernels.addScaled(0, width, c, B.data[first + i], a + 8 * i * width, c);
      } else {
        kernels.multiplyVector(0, count, width, a, b, 0, c + 8 * first);
      }
    }
    copyValues(result, out);
  });
  return out;
}

const at = (address: number, A: Factor): Strided => ({
  address,
  row: 8 * rowStep(A),
  column: 8 * columnStep(A),
});
