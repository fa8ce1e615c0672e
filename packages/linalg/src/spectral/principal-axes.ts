import { Random, type Tensor } from "@tenfold/tensor-core";
import type { Block } from "../block.js";
import { addUpperProduct } from "../triangular.js";
import type { Workspace } from "../workspace.js";
import { decompose, symmetricBlock, type Eigenpairs } from "./decompose.js";

/** Rows of a tall table are summed in bands of about this many values, so that it is never held twice. */
const BAND_VALUES = 1 << 15;
const MIN_BAND_ROWS = 256;

/** An axis found through X·Xᵀ is skewed by ε·λ₁/λ, so those with λ/λ₁ under this are straightened. */
const FAINT = 1e-4;

/** The leading eigenpairs of CᵀC, for the centred table C, and that matrix's trace. */
interface Axes extends Eigenpairs {
  readonly total: number;
}

/** The axes of C = (X − mean)·scale, through the smaller of CᵀC and C·Cᵀ. */
export function principalAxes(
  space: Workspace,
  X: Tensor,
  mean: Float64Array,
  scale: number,
  count: number,
): Axes {
  const { rows, columns } = X;
  const shift = space.zeros(1, columns).write(mean);
  const centre = (C: Block, first: number): Block => {
    C.write(X.data.subarray(first * columns));
    space.machine.parallel("centreRows", C.rows, C.grain, C.address, C.row, columns, shift.address, scale);
    return C;
  };
  const leading = (G: Block): Axes => {
    let total = 0;
    for (let i = 0; i < G.rows; i++) total += G.get(i, i);
    return { total, ...decompose(space, G, G.largest(), (all) => all.slice(-count).reverse()) };
  };

  if (rows < columns) {
    const C = centre(space.zeros(rows, columns), 0);
    const G = symmetricBlock(space, rows);
    addUpperProduct(G, 1, C, space.zeros(columns, rows).copyTransposed(C));
    const { total, values, vectors } = leading(G);
    const axes = space.zeros(count, columns).setProduct(vectors, C);
    orthonormalise(space, axes, values);
    return { total, values, vectors: axes };
  }

  const height = Math.min(rows, Math.max(MIN_BAND_ROWS, Math.floor(BAND_VALUES / columns)));
  const [band, turned] = [space.zeros(height, columns), space.zeros(columns, height)];
  const G = symmetricBlock(space, columns);
  for (let first = 0; first < rows; first += height) {
    const C = centre(band.part(0, 0, Math.min(height, rows - first)), first);
    addUpperProduct(G, 1, turned.part(0, 0, columns, C.rows).copyTransposed(C), C);
  }
  return leading(G);
}

function orthonormalise(space: Workspace, axes: Block, values: Float64Array): void {
  const random = new Random();
  const overlaps = space.zeros(axes.rows, 1);
  for (let k = 0; k < axes.rows; k++) {
    const axis = axes.part(k, 0, 1);
    const entries = axis.values(0);
    // Beyond the table's rank any new direction will do.
    if (!(values[k] > Number.EPSILON * values[0]))
      entries.forEach((_, j) => (entries[j] = random.next() - 0.5));
    for (let pass = 0; pass < 2 && k > 0 && !(values[k] > FAINT * values[0]); pass++) {
      const earlier = axes.part(0, 0, k);
      axis.subtractProduct(
        overlaps.part(0, 0, k).setProduct(earlier, axis.transposed()).transposed(),
        earlier,
      );
    }
    axis.copy(axis, 1 / Math.sqrt(overlaps.part(0, 0, 1).setProduct(axis, axis.transposed()).get(0, 0)));
  }
}
