import type { Held } from "../backend.js";
import type { DenseMatrix } from "./dense-matrix.js";
import { rowsFor } from "./grains.js";
import type { Machine } from "./machine.js";

/** A sparse product keeps a panel's sums, and half the row that it is adding, in registers. Wider ones spill. */
const PANEL_VECTORS = 8;
const VECTOR_BYTES = 16;

/** Values that are worth copying on another thread. */
const CHUNK_VALUES = 8192;

/** The columns in each panel of a matrix: the fewest panels, and the narrowest of those. */
export function panelWidth({ bytes }: Machine, columns: number): number {
  const vectors = Math.max(1, Math.ceil((columns * bytes) / VECTOR_BYTES));
  const panels = Math.ceil(vectors / PANEL_VECTORS);
  return (Math.ceil(vectors / panels) * VECTOR_BYTES) / bytes;
}

/**
 * A dense matrix as sparse products read it: a panel of columns after another, the last padded with zeros to whole
 * vectors. Weights that learn from sparse examples are kept this way. One thread then both multiplies by a panel and
 * updates it, so they stay in its cache from step to step.
 */
export class PanelMatrix implements Held {
  readonly rows: number;
  readonly columns: number;
  readonly address: number;
  private readonly machine: Machine;

  /** A copy of A. */
  constructor(machine: Machine, A: DenseMatrix) {
    this.machine = machine;
    this.rows = A.rows;
    this.columns = A.columns;
    this.address = machine.heap.allocate(
      A.rows * VECTOR_BYTES * Math.ceil((A.columns * machine.bytes) / VECTOR_BYTES),
    );
    this.copy("toPanels", A);
  }

  copyTo(A: DenseMatrix): void {
    this.copy("fromPanels", A);
  }

  free(): void {
    this.machine.heap.free(this.address);
  }

  private copy(kernel: "toPanels" | "fromPanels", A: DenseMatrix): void {
    const { machine, rows, columns } = this;
    const grain = rowsFor(CHUNK_VALUES, this);
    machine.parallel(
      kernel,
      rows,
      grain,
      rows,
      columns,
      panelWidth(machine, columns),
      A.address,
      this.address,
    );
  }
}
