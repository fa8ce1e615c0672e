import type { Block } from "../block.js";
import { solveLower } from "../triangular.js";
import type { Workspace } from "../workspace.js";

/** Entries of a sweep that are worth handing to another thread. */
const PART_ENTRIES = 16_384;
const MAX_PARTS = 16;

/** Reflectors applied at once, as matrix products. */
const GROUP = 48;

/** A = Q·T·Qᵀ, where Q is the product of the reflections I − 2·u·uᵀ/uᵀu. */
interface Tridiagonal {
  /** Two rows: T's diagonal, and the entries beside it. */
  readonly T: Block;
  /** Row k is the kth u, or zeros where no reflection was needed. */
  readonly reflectors: Block;
}

/** Reads and spoils A's upper triangle. A must have a spare row below it if its size is odd. */
export function tridiagonalise(space: Workspace, A: Block): Tridiagonal {
  const { machine } = space;
  const { rows: n, row } = A;
  // Parts depend on the size alone, so the thread count never changes a sum. Even counts share out evenly.
  const partsFor = (size: number): number =>
    Math.min(2 * Math.floor(size ** 2 / 4 / PART_ENTRIES), MAX_PARTS) || 1;
  const T = space.zeros(2, n);
  const reflectors = space.zeros(n, n);
  const shares = space.zeros(partsFor(n), n).address;
  const w = space.zeros(1, n).address;

  for (let k = 0, v = w; k < n; k++) {
    const u = reflectors.addressOf(k, 0);
    const tau = machine.kernels.nextReflector(k, n, A.addressOf(k, 0), v, w, u, T.address, T.address + T.row);
    if (k === n - 1) break;
    const parts = partsFor(n - k);
    machine.parallel("sweepPart", parts, 1, parts, k, n, A.address, row, v, w, u, shares);
    machine.kernels.finishReflection(k, n, tau, u, shares, row, parts, w);
    v = u;
  }
  return { T, reflectors };
}

/**
 * Z ← Z·Qᵀ, which turns rows that are T's eigenvectors into A's. A group of reflectors V acts as
 * I − Vᵀ·G⁻¹·V, where G is the lower triangle of V·Vᵀ with its diagonal halved.
 */
export function reflectRows(space: Workspace, reflectors: Block, Z: Block): void {
  const count = reflectors.rows - 2;
  if (count <= 0) return;
  const width = Math.min(GROUP, count);
  const grams = space.zeros(width, width);
  const products = space.zeros(Z.rows, width);
  const columns = space.zeros(reflectors.columns, width);
  for (let first = GROUP * Math.floor((count - 1) / GROUP); first >= 0; first -= GROUP) {
    const size = Math.min(GROUP, count - first);
    const V = reflectors.part(first, first, size);
    const Vt = columns.part(0, 0, V.columns, size).copyTransposed(V);
    const G = grams.part(0, 0, size, size).setProduct(V, Vt);
    for (let i = 0; i < size; i++) G.set(i, i, G.get(i, i) / 2 || 1);
    solveLower(G, V);
    const touched = Z.part(0, first);
    touched.subtractProduct(products.part(0, 0, Z.rows, size).setProduct(touched, Vt), V);
  }
}
