import type { ColumnScaling } from "../backend.js";
import type { Tensor } from "../tensor.js";
import { DenseMatrix } from "./dense-matrix.js";
import type { Machine } from "./machine.js";
import { SparseMatrix } from "./sparse-matrix.js";
import { bandRows, forEachBand, type Band } from "./staging.js";

/** Below this share of nonzeros, skipping the zeros is faster than the dense product. */
const SPARSE_DENSITY = 0.55;

/** Smaller data is not worth packing. */
const SPARSE_MIN_VALUES = 4096;

const DENSITY_SAMPLES = 1024;

/** Copies a data set into the heap, scaled, and sparse where that pays. */
export function packExamples(
  machine: Machine,
  X: Tensor,
  scaling?: ColumnScaling,
): DenseMatrix | SparseMatrix {
  const { heap, bytes } = machine;
  const { rows, columns } = X;
  const { shift, scale } = scaling ?? {
    shift: new Float64Array(columns),
    scale: new Float64Array(columns).fill(1),
  };
  const density = X.data.length < SPARSE_MIN_VALUES ? 1 : estimateDensity(X, shift);
  const out = new (density < SPARSE_DENSITY ? SparseMatrix : DenseMatrix)(machine, rows, columns);
  try {
    heap.borrow(16 * columns, (shifts) => {
      const scales = shifts + 8 * columns;
      heap.view(Float64Array, shifts, columns).set(shift);
      heap.view(Float64Array, scales, columns).set(scale);
      const scaleInto = (band: Band, target: number): void =>
        band.machine.parallel(
          "scaleColumns",
          band.rows,
          band.grain,
          band.address,
          columns,
          shifts,
          scales,
          bytes,
          target,
        );

      if (out instanceof DenseMatrix) {
        return forEachBand(X, machine.threads, (band) =>
          scaleInto(band, out.address + band.first * columns * bytes),
        );
      }
      out.reserve(Math.ceil((1.1 * density + 0.001) * X.data.length));
      heap.borrow(bandRows(X) * columns * bytes, (scaled) =>
        forEachBand(X, machine.threads, (band) => {
          scaleInto(band, scaled);
          out.append(band.first, band.rows, scaled, band.grain);
        }),
      );
    });
  } catch (error) {
    out.free();
    throw error;
  }
  return out;
}

function estimateDensity({ data, columns }: Tensor, shift: Float64Array): number {
  let nonzeros = 0;
  for (let sample = 0; sample < DENSITY_SAMPLES; sample++) {
    // Multiples of the golden ratio spread evenly, and fall in step with no row length.
    const index = Math.floor(((sample * 0.6180339887498949) % 1) * data.length);
    if (data[index] !== shift[index % columns]) nonzeros++;
  }
  return nonzeros / DENSITY_SAMPLES;
}
