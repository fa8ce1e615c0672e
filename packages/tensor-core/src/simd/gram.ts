import type { Pause } from "../backend.js";
import { DenseMatrix } from "./dense-matrix.js";
import { gemm } from "./gemm.js";
import { LIGHT, rowsFor } from "./grains.js";
import type { Machine } from "./machine.js";
import { panelWidth } from "./panel-matrix.js";
import type { SparseRows } from "./sparse-rows.js";

/** A dense result is worked out in bands of this many rows, each only as far as the diagonal. */
const BAND = 64;

/** About how many multiply-adds a sparse product runs between pauses. */
const SLICE = 1e9;

/** G = Aᵀ·diag(weights)·A. */
export async function gram(
  machine: Machine,
  A: DenseMatrix | SparseRows,
  weights: DenseMatrix,
  G: DenseMatrix,
  pause: Pause,
): Promise<void> {
  const { rows: k, columns: n } = A;
  if (k === 0 || n === 0) return void G.values().fill(0);
  if (A instanceof DenseMatrix) {
    const B = new DenseMatrix(machine, k, n);
    try {
      machine.parallel("scaleRows", k, rowsFor(LIGHT, A), A.address, n, weights.address, B.address);
      for (let top = 0; top < n; top += BAND) {
        const m = Math.min(BAND, n - top);
        const band = { ...A.strided(true), address: A.address + top * machine.bytes };
        const C = { address: G.address + top * n * machine.bytes, row: n * machine.bytes };
        gemm(machine, { m, n: top + m, k, A: band, B: B.strided(), C });
        await pause();
      }
    } finally {
      B.free();
    }
  } else {
    const { address } = A.ready(true);
    const width = panelWidth(machine, n);
    const panels = Math.ceil(n / width);
    const slice = 2 * Math.ceil(SLICE / (2 * width * (A.entries + 1)));
    for (let first = 0; first < panels; first += slice) {
      const count = Math.min(slice, panels - first);
      machine.parallel("gramPanel", count, 1, first, address, width, weights.address, G.address);
      await pause();
    }
  }
  machine.parallel("mirror", n, 16 * rowsFor(LIGHT / 16, G), G.address, n);
}
