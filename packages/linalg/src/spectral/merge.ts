import type { Block } from "../block.js";
import type { Workspace } from "../workspace.js";
import { BOTH, deflate, LEFT, RIGHT } from "./deflate.js";

/** Terms of the secular equation that are worth handing to another thread. */
const CHUNK_TERMS = 4096;

/** Joins the eigen-decompositions of a tridiagonal matrix's two halves (Cuppen's method). */
export class Merger {
  private readonly rowsBefore: Block;
  private readonly mixing: Block;
  private readonly lists: Block[];
  private readonly tolerance: number;

  /** `spare` is a block of the whole matrix's size, and `norm` is that matrix's largest entry. */
  constructor(space: Workspace, spare: Block, norm: number) {
    this.rowsBefore = spare;
    this.mixing = space.zeros(spare.rows, spare.rows);
    this.lists = Array.from({ length: 8 }, () => space.zeros(1, spare.rows));
    this.tolerance = Number.EPSILON * norm;
  }

  /**
   * On entry, d and the rows of Z hold the halves' eigenpairs, each half with |coupling| taken off the diagonal
   * entry at the cut. In that basis the whole is diag(d) + z·zᵀ. On return they hold the whole's, in no order.
   */
  merge(d: Float64Array, Z: Block, split: number, coupling: number): void {
    const n = d.length;
    const root = Math.sqrt(Math.abs(coupling));
    const z = new Float64Array(n);
    for (let i = 0; i < split; i++) z[i] = root * Z.get(i, split - 1);
    for (let i = split; i < n; i++) z[i] = Math.sign(coupling) * root * Z.get(i, split);
    const { active, settled, halves } = deflate(d, z, Z, split, this.tolerance);
    const k = active.length;
    if (k === 0) return;

    // Grouped by the halves that they fill, the rows leave two blocks of zeros for the products to skip.
    const [left, both, right] = [LEFT, BOTH, RIGHT].map((kind) => active.filter((i) => halves[i] === kind));
    const grouped = left.concat(both, right, settled);
    const S = this.mixing.part(0, 0, k, k);
    const picks = this.solveSecular(d, z, active, grouped, S);
    const before = this.rowsBefore.part(0, 0, n, n).copy(Z, 1, picks);
    const mix = (first: number, count: number, column: number, columns: number): void => {
      const target = Z.part(0, column, k, columns);
      if (count === 0) target.copy(target, 0);
      else target.setProduct(S.part(0, first, k, count), before.part(first, column, count, columns));
    };
    mix(0, k - right.length, 0, split);
    mix(left.length, k - left.length, split, n - split);
    Z.part(k, 0).copy(before.part(k, 0));
  }

  /**
   * Fills the rows of S with the active part's eigenvectors, over the rows in `grouped` order, and d with its
   * eigenvalues followed by the settled ones. Returns `grouped` as a block.
   */
  private solveSecular(
    d: Float64Array,
    z: Float64Array,
    active: number[],
    grouped: number[],
    S: Block,
  ): Block {
    const { machine, rows: k } = S;
    const [poles, weights, places, groupedD, groupedZ, origins, offsets, picks] = this.lists.map((list) =>
      list.values(0),
    );
    const placeOf = new Int32Array(d.length);
    for (let place = 0; place < d.length; place++) {
      const i = (picks[place] = grouped[place]);
      placeOf[i] = place;
      groupedD[place] = d[i];
      groupedZ[place] = z[i];
    }
    let weight = 0;
    for (let j = 0; j < k; j++) {
      poles[j] = d[active[j]];
      weight += weights[j] = z[active[j]] ** 2;
      places[j] = placeOf[active[j]];
    }

    const grain = Math.ceil(CHUNK_TERMS / k);
    const at = (list: Float64Array): number => list.byteOffset;
    machine.parallel("secularRoots", k, grain, k, at(poles), at(weights), weight, at(origins), at(offsets));
    machine.parallel(
      "secularWeights",
      k,
      4 * grain,
      k,
      at(poles),
      at(origins),
      at(offsets),
      at(places),
      at(groupedZ),
    );
    // prettier-ignore
    machine.parallel(
      "secularVectors", k, 4 * grain, k, at(groupedD), at(groupedZ), at(origins), at(offsets), S.address, S.row,
    );
    for (let j = 0; j < d.length; j++) d[j] = j < k ? origins[j] + offsets[j] : groupedD[j];
    return this.lists[7];
  }
}
