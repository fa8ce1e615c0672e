import type { FastPaths } from "../backend.js";
import { dense, DenseMatrix } from "./dense-matrix.js";
import { LIGHT } from "./grains.js";
import { gram } from "./gram.js";
import { crossEntropyAlong } from "./losses.js";
import type { Machine } from "./machine.js";
import { PanelMatrix } from "./panel-matrix.js";
import { adamSparse } from "./sparse-product.js";
import { SparseRows } from "./sparse-rows.js";

/** The kernels that stand in for the files of fused/. */
export function fastPaths(machine: Machine): FastPaths {
  return {
    async gram(A, weights, pause) {
      const G = new DenseMatrix(machine, A.columns, A.columns);
      try {
        await gram(machine, A instanceof SparseRows ? A : dense(A), dense(weights), G, pause);
        return G;
      } catch (error) {
        G.free();
        throw error;
      }
    },

    crossEntropyAlong: (...parameters) => crossEntropyAlong(machine, ...parameters),

    dropoutMask(rows, columns, rate, seed) {
      const out = new DenseMatrix(machine, rows, columns);
      machine.parallel("dropoutMask", out.size, LIGHT, rate, seed, out.address);
      return out;
    },

    packWeights(values, X) {
      if (!(X instanceof SparseRows)) return undefined;
      const byRows = new DenseMatrix(machine, values.rows, values.columns);
      try {
        byRows.values().set(values.data);
        return new PanelMatrix(machine, byRows);
      } finally {
        byRows.free();
      }
    },

    adamOnProduct({ parameters, mean, variance }, A, delta, step) {
      if (!(A instanceof SparseRows)) throw new TypeError("These weights were packed for other examples.");
      adamSparse(machine, [parameters, mean, variance] as PanelMatrix[], A.ready(true), dense(delta), step);
    },
  };
}
