// What `scipy.sparse.save_npz` writes: a matrix's own arrays, under the names that its format gives them.
import { SparseMatrix, type NumericArray, type Tensor } from "@tenfold/tensor-core";
import { damaged } from "../errors.js";
import { MAX_SPARSE_SIDE } from "../limits.js";
import type { Variables } from "../variables.js";

/** Calls `visit` on each stored value. */
type Entries = (visit: (row: number, column: number, value: number) => void) => void;

const PARTS = /^(format|shape|data|indices|indptr|row|col|coords|offsets|_is_array)$/;

/** The file with those arrays put together, if it has them. People also save a CSR matrix's by hand, with no `format`. */
export function withSparseMatrix(file: Variables): Variables {
  const arrays = new Map(file.variables.map(({ name, tensor }) => [name, tensor]));
  const stated = file.texts.find(({ name }) => name === "format")?.strings[0];
  const shape = Array.from(arrays.get("shape")?.data ?? []);
  const starts = arrays.has("indices") ? arrays.get("indptr")?.data.length : undefined;
  const format = stated ?? (starts === shape[0] + 1 ? "csr" : starts === shape[1] + 1 ? "csc" : "");
  if (shape.length === 0 || !/^(csr|csc|coo|dia|bsr)$/.test(format)) return file;

  const lost = file.refused.find(({ name }) => PARTS.test(name));
  if (lost) throw new Error(`its sparse matrix cannot be read: ${lost.reason}`);
  if (shape.length !== 2)
    throw new Error(`its sparse array is ${shape.length}-dimensional, and not a matrix`);
  if (shape.some((side) => side > MAX_SPARSE_SIDE))
    throw new RangeError(
      `its sparse matrix is ${shape.join("×")}, past the limit of ${MAX_SPARSE_SIDE.toLocaleString("en")} a side`,
    );
  const part = (name: string): Tensor => {
    if (!arrays.has(name)) throw new Error(`it lacks the array ${name}`);
    return arrays.get(name) as Tensor;
  };
  try {
    const matrix =
      format === "csr"
        ? new SparseMatrix(
            { data: part("data").data, indices: part("indices").data, indptr: part("indptr").data, shape },
            "the matrix",
          )
        : fromEntries(entriesOf(format, shape, part, arrays.has("coords")), shape);
    const isOther = ({ name }: { name: string }): boolean => !PARTS.test(name);
    return {
      ...file,
      variables: file.variables.filter(isOther),
      texts: file.texts.filter(isOther),
      sparse: { name: "X", matrix },
    };
  } catch (cause) {
    throw damaged(cause);
  }
}

function entriesOf(
  format: string,
  [rows, columns]: number[],
  part: (name: string) => Tensor,
  hasCoords: boolean,
): Entries {
  const { data, shape } = part("data");
  if (format === "coo") {
    const [is, js] = hasCoords
      ? [part("coords").row(0), part("coords").row(1)]
      : [part("row").data, part("col").data];
    if (is.length !== data.length) throw new Error(`it has ${data.length} values in ${is.length} places`);
    return (visit) => data.forEach((value, p) => visit(is[p], js[p], value));
  }
  if (format === "dia") {
    const offsets = part("offsets").data;
    return (visit) =>
      data.forEach((value, p) => {
        const j = p % shape[1];
        const i = j - offsets[Math.floor(p / shape[1])];
        if (!(i < 0 || i >= rows || j >= columns)) visit(i, j, value);
      });
  }
  const indices = part("indices").data;
  const indptr = part("indptr").data;
  const [, height = 1, width = 1] = shape;
  checkStarts(indptr, shape[0]);
  return (visit) => {
    for (let k = 0, at = 0; k + 1 < indptr.length; k++) {
      for (let p = indptr[k]; p < indptr[k + 1]; p++) {
        if (format === "csc") visit(indices[p], k, data[p]);
        else
          for (let q = 0; q < height * width; q++)
            visit(k * height + Math.floor(q / width), indices[p] * width + (q % width), data[at++]);
      }
    }
  };
}

function checkStarts(indptr: NumericArray, count: number): void {
  if (indptr[0] !== 0 || indptr.at(-1) !== count || indptr.some((start, k) => start > indptr[k + 1]))
    throw new Error(`indptr does not rise from 0 to ${count}`);
}

/** Sorts the entries into rows by counting. */
function fromEntries(entries: Entries, shape: number[]): SparseMatrix {
  const [rows, columns] = shape;
  const indptr = new Int32Array(rows + 1);
  entries((i, j, value) => {
    if (!(i >= 0 && i < rows && j >= 0 && j < columns))
      throw new Error(`it has a value outside its ${rows}×${columns}`);
    if (value !== 0) indptr[i + 1]++;
  });
  for (let i = 0; i < rows; i++) indptr[i + 1] += indptr[i];
  const next = indptr.slice();
  const data = new Float64Array(indptr[rows]);
  const indices = new Int32Array(data.length);
  entries((i, j, value) => {
    if (value === 0) return;
    data[next[i]] = value;
    indices[next[i]++] = j;
  });
  return new SparseMatrix({ data, indices, indptr, shape }, "the matrix");
}
