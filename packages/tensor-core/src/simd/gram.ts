import { DenseMatrix } from "./dense-matrix.js";
import { gemm } from "./gemm.js";
import { LIGHT, rowsFor } from "./grains.js";
import type { Machine } from "./machine.js";
import { panelWidth } from "./panel-matrix.js";
import type { SparseMatrix } from "./sparse-matrix.js";

/** A dense result is worked out in bands of this many rows, each only as far as the diagonal. */
const BAND = 64;

/** G = Aᵀ·diag(weights)·A, for an A with at least one row. */
export function gram(
  machine: Machine,
  A: DenseMatrix | SparseMatrix,
  weights: DenseMatrix,
  G: DenseMatrix,
): void {
  const { rows: k, columns: n } = A;
  if (A instanceof DenseMatrix) {
    const B = new DenseMatrix(machine, k, n);
    try {
      machine.parallel("scaleRows", k, rowsFor(LIGHT, A), A.address, n, weights.address, B.address);
      for (let top = 0; top < n; top += BAND) {
        const m = Math.min(BAND, n - top);
        const band = { ...A.strided(true), address: A.address + top * machine.bytes };
        const C = { address: G.address + top * n * machine.bytes, row: n * machine.bytes };
        gemm(machine, { m, n: top + m, k, A: band, B: B.strided(), C });
      }
    } finally {
      B.free();
    }
  } else {
    const width = panelWidth(machine, n);
    machine.parallel(
      "gramPanel",
      Math.ceil(n / width),
      1,
      A.ready(true).address,
      width,
      weights.address,
      G.address,
    );
  }
  machine.parallel("mirror", n, 16 * rowsFor(LIGHT / 16, G), G.address, n);
}
