// Which kernel takes a product, by the form of its operands.
import type { Held, ProductOptions } from "../backend.js";
import { dense, type DenseMatrix } from "./dense-matrix.js";
import { addSlices, gemm } from "./gemm.js";
import { LIGHT, rowsFor } from "./grains.js";
import type { Machine } from "./machine.js";
import { PanelMatrix } from "./panel-matrix.js";
import { SparseRows } from "./sparse-rows.js";
import { multiplySparse } from "./sparse-product.js";

/** C = A·B + bias. A sparse A takes no transposed B. */
export function matmul(machine: Machine, A: Held, B: Held, options: ProductOptions, C: DenseMatrix): void {
  const { transposeA = false, transposeB = false } = options;
  const bias = options.bias && dense(options.bias);
  const { rows: m, columns: n } = C;
  const k = transposeA ? A.rows : A.columns;
  if (k === 0) {
    C.values().fill(0);
    for (let i = 0; bias && i < m; i++) C.values().set(bias.values(), i * n);
  } else if (A instanceof SparseRows) {
    multiplySparse(
      machine,
      A.ready(transposeA),
      B instanceof PanelMatrix ? B : dense(B),
      bias?.address ?? 0,
      C,
    );
  } else if (n === 1 && !transposeA) {
    const [a, x] = [dense(A).address, dense(B).address];
    machine.parallel("multiplyVector", m, 4 * rowsFor(LIGHT, A), k, a, x, bias?.values()[0] ?? 0, C.address);
  } else if (n === 1 && !bias) {
    const [a, x] = [dense(A).address, dense(B).address];
    addUpRows(machine, A, C, (grain, parts) =>
      machine.parallel("weighRows", k, grain, grain, m, a, x, parts),
    );
  } else {
    const addend = bias && { address: bias.address, row: 0 };
    gemm(machine, {
      m,
      n,
      k,
      A: dense(A).strided(transposeA),
      B: dense(B).strided(transposeB),
      C: C.strided(),
      addend,
    });
  }
}

/** A row of ones times A. */
export function columnSums(machine: Machine, A: DenseMatrix, out: DenseMatrix): void {
  addUpRows(machine, A, out, (grain, parts) =>
    machine.parallel("sumRows", A.rows, grain, grain, A.address, A.columns, parts),
  );
}

/** Has `reduce` turn each chunk of A's rows into one row, and adds those up in order. */
function addUpRows(
  machine: Machine,
  A: Held,
  out: DenseMatrix,
  reduce: (grain: number, parts: number) => void,
): void {
  const grain = Math.max(32, Math.min(4 * rowsFor(LIGHT / 4, A), 1024));
  addSlices(machine, Math.ceil(A.rows / grain), A.columns, out.address, (parts) => reduce(grain, parts));
}
