// The whole symmetric eigen-decomposition of a small matrix in one call, where calls cost more than arithmetic.
import { mulAdd } from "../../../tensor-core/assembly/vector";
import { copyRows, orientRows } from "./blocks";
import { dotProduct, get, set } from "../common";
import { diagonaliseSmall } from "./qr-iteration";
import { finishReflection, nextReflector, sweepPart } from "./tridiagonal";

/** Each row z of Z becomes z − τ·(z·u)·u. */
function reflect(z: usize, row: usize, n: i32, tau: f64, u: usize): void {
  for (let i = 0; i < n; i++, z += row) {
    const along = f64x2.splat(-tau * dotProduct(z, u, n));
    for (let j = 0; j < 8 * n; j += 16)
      v128.store(z + j, mulAdd<f64>(along, v128.load(u + j), v128.load(z + j)));
  }
}

/**
 * Replaces A by its eigenvectors, as columns, and leaves the eigenvalues, ascending, in the first row of `work`,
 * which is 2n + 6 rows of zeros. `scale` brings A's entries near 1. Returns 0 if it does not converge.
 */
export function smallEigen(n: i32, a: usize, row: usize, scale: f64, work: usize): i32 {
  // prettier-ignore
  const d = work + row, e = d + row, taus = e + row, y = taus + row, w = y + row, z = w + row, reflectors = z + n * row;
  copyRows(0, n, a, row, n, 0, scale, a, row);
  for (let k = 0, v = w, u = reflectors; k < n; k++, v = u, u += row) {
    set(taus, k, nextReflector(k, n, a + k * row, v, w, u, d, e));
    if (k == n - 1) break;
    sweepPart(0, 1, 1, k, n, a, row, v, w, u, y);
    finishReflection(k, n, get(taus, k), u, y, row, 1, w);
  }
  if (!diagonaliseSmall(n, d, e, z, row)) return 0;
  for (let k = n - 3; k >= 0; k--) reflect(z, row, n, get(taus, k), reflectors + k * row);
  orientRows(0, n, z, row, n);

  for (let k = 0; k < n; k++) {
    let rank = 0;
    for (let other = 0; other < n; other++)
      rank += i32(other < k ? get(d, other) <= get(d, k) : get(d, other) < get(d, k));
    set(work, rank, get(d, k) / scale);
    for (let i = 0; i < n; i++) set(a + i * row, rank, get(z + k * row, i));
  }
  return 1;
}
