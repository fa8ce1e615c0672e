import { pauseIfDue } from "@tenfold/optim-fmincg";
import { gram, Tensor, type FloatArray } from "@tenfold/tensor-core";
import { weighedRows, type Objective } from "../objective.js";

/** n×n matrices to fill in, which start as zeros. Only their upper triangles count. */
export interface Matrices {
  readonly count: number;
  readonly n: number;
  row(matrix: number, i: number): FloatArray;
}

/** X̃ᵀ·diag(weights)·X̃ over the given rows, where X̃ = [1 X]. `visit` gets each row's first entry, and the rest. */
export async function forEachMomentRow(
  { engine: e, X }: Pick<Objective, "engine" | "X">,
  rows: ArrayLike<number>,
  weights: Float64Array,
  visit: (i: number, first: number, rest: FloatArray) => void,
): Promise<void> {
  const chosen = rows.length === X.rows ? X : e.selectRows(X, rows);
  const w = e.matrix(new Tensor(weights, [rows.length, 1]));
  const edge = e.tidy(() => weighedRows({ engine: e, X: chosen }, w));
  const G = await gram(e, chosen, w, pauseIfDue);
  const inner = e.read(G);
  for (const A of [G, w, chosen]) if (A !== X) e.release(A);
  visit(0, edge[0], edge.subarray(1));
  for (let i = 1; i < edge.length; i++) visit(i, edge[i], inner.row(i - 1));
}
