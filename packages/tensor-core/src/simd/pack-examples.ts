import type { ColumnScaling } from "../backend.js";
import { toDense, type Examples } from "../examples.js";
import { SparseMatrix } from "../sparse-matrix.js";
import type { Tensor } from "../tensor.js";
import { DenseMatrix } from "./dense-matrix.js";
import type { Machine } from "./machine.js";
import { SparseRows } from "./sparse-rows.js";
import { bandMachine, bandRows, forEachBand } from "./staging.js";

/** Below this share of nonzeros, skipping the zeros is faster than the dense product. */
const SPARSE_DENSITY = 0.55;

/** Smaller data is not worth packing. */
const SPARSE_MIN_VALUES = 4096;

const DENSITY_SAMPLES = 1024;

/** Copies a data set into the heap, scaled, and sparse where that pays. */
export function packExamples(
  machine: Machine,
  X: Examples,
  scaling: ColumnScaling = { shift: new Float64Array(X.columns), scale: new Float64Array(X.columns).fill(1) },
): DenseMatrix | SparseRows {
  const size = X.rows * X.columns;
  const density = size < SPARSE_MIN_VALUES ? 1 : estimateDensity(X, scaling.shift);
  const out = new (density < SPARSE_DENSITY ? SparseRows : DenseMatrix)(machine, X.rows, X.columns);
  try {
    if (out instanceof DenseMatrix) packDense(machine, toDense(X), scaling, out);
    else if (X instanceof SparseMatrix) {
      out.reserve(Math.ceil(density * size));
      out.fill(X, scaling);
    } else {
      out.reserve(Math.ceil((1.1 * density + 0.001) * size));
      packSparse(machine, X, scaling, out);
    }
  } catch (error) {
    out.free();
    throw error;
  }
  return out;
}

function packDense(
  { heap, bytes, threads }: Machine,
  X: Tensor,
  { shift, scale }: ColumnScaling,
  out: DenseMatrix,
): void {
  const { columns } = X;
  heap.borrow(16 * columns, (shifts) => {
    const scales = shifts + 8 * columns;
    heap.view(Float64Array, shifts, columns).set(shift);
    heap.view(Float64Array, scales, columns).set(scale);
    forEachBand(X, threads, ({ machine, address, first, rows, grain }) => {
      const target = out.address + first * columns * bytes;
      machine.begin("scaleColumns", rows, grain, address, columns, shifts, scales, bytes, target);
    });
  });
}

function packSparse(
  { heap, threads }: Machine,
  X: Tensor,
  { shift, scale }: ColumnScaling,
  out: SparseRows,
): void {
  const { columns } = X;
  heap.borrow(24 * columns, (address) => {
    const terms = heap.view(Float64Array, address, 2 * columns);
    const zeros = bandMachine(X, threads).floats(address + terms.byteLength, columns);
    zeros.set(shift);
    for (let j = 0; j < columns; j++) {
      terms[2 * j] = shift[j];
      terms[2 * j + 1] = scale[j];
      // No value equals a shift that its type cannot hold.
      if (zeros[j] !== shift[j]) zeros[j] = NaN;
    }
    heap.borrow(8 * bandRows(X) * Math.ceil(columns / 64), (masks) =>
      forEachBand(X, threads, (band) => out.append(band, zeros.byteOffset, address, masks)),
    );
  });
}

/** After the shift. For a sparse X it is never too low. */
function estimateDensity(X: Examples, shift: Float64Array): number {
  const { data, rows, columns } = X;
  if (X instanceof SparseMatrix) return (data.length / rows + shift.filter(Boolean).length) / columns;
  let nonzeros = 0;
  for (let sample = 0; sample < DENSITY_SAMPLES; sample++) {
    // Multiples of the golden ratio spread evenly, and fall in step with no row length.
    const index = Math.floor(((sample * 0.6180339887498949) % 1) * data.length);
    if (data[index] !== shift[index % columns]) nonzeros++;
  }
  return nonzeros / DENSITY_SAMPLES;
}
