import type { Tensor } from "../tensor.js";
import { Machine } from "./machine.js";

/** Values copied in at a time: enough for all threads, few enough to stay in cache. */
const BAND_VALUES = 1 << 17;

/** Values that are worth handing to another thread. */
const CHUNK_VALUES = 1 << 14;

/** Consecutive rows of a tensor, copied into the heap as floats that hold them exactly. */
export interface Band {
  readonly machine: Machine;
  readonly address: number;
  readonly first: number;
  readonly rows: number;
  /** Rows for each thread's chunk. */
  readonly grain: number;
}

export function bandRows(X: Tensor): number {
  return Math.min(X.rows, Math.ceil(BAND_VALUES / Math.max(1, X.columns)));
}

/** The machine whose floats hold X's values exactly. */
export function bandMachine(X: Tensor, threads: number | undefined): Machine {
  return Machine.for(X.dtype === "float32" || X.data.BYTES_PER_ELEMENT < 4 ? "float32" : "float64", threads);
}

/**
 * Shows kernels a data set band by band, so that it is never held twice. `visit` may `begin` its last kernel, which
 * then runs while the next band is copied in.
 */
export function forEachBand(X: Tensor, threads: number | undefined, visit: (band: Band) => void): void {
  const machine = bandMachine(X, threads);
  const { columns } = X;
  const height = bandRows(X);
  const grain = Math.ceil(CHUNK_VALUES / Math.max(1, columns));
  const bytes = height * columns * machine.bytes;
  machine.heap.borrow((height < X.rows ? 2 : 1) * bytes, (buffers) => {
    try {
      for (let first = 0; first < X.rows; first += height) {
        const rows = Math.min(height, X.rows - first);
        const address = buffers + ((first / height) % 2) * bytes;
        machine
          .floats(address, rows * columns)
          .set(X.data.subarray(first * columns, (first + rows) * columns));
        machine.finish();
        visit({ machine, address, first, rows, grain });
      }
    } finally {
      machine.finish();
    }
  });
}
