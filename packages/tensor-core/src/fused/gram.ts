import type { Matrix, PackedExamples, Pause } from "../backend.js";
import type { Engine } from "../engine.js";
import { Tensor } from "../tensor.js";

/** Aᵀ·diag(weights)·A, for one column of weights. It is exactly symmetric, and is the caller's to release. */
export async function gram(
  e: Engine,
  A: Matrix | PackedExamples,
  weights: Matrix,
  pause: Pause = () => undefined,
): Promise<Matrix> {
  const { rows, columns } = e.live(A, "examples");
  e.expect("gram: the weights", weights, rows, 1);
  const { fastPaths } = e.backend;
  if (fastPaths?.gram) return e.own(await fastPaths.gram(A, weights, pause));
  return e.tidy(() => {
    const identity = Tensor.zeros([columns, columns]);
    for (let j = 0; j < columns; j++) identity.data[j * (columns + 1)] = 1;
    const halves = e.matmul(weights, e.matrix(new Float64Array(columns).fill(0.5)));
    const G = e.matmul(A, e.multiply(e.matmul(A, e.matrix(identity)), halves), { transposeA: true });
    return e.keep(e.addScaled(G, 1, e.transpose(G)));
  });
}
