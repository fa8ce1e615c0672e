// How products with a sparse matrix are cut into tiles. Shapes alone decide, never the thread count.
import type { AdamStep } from "../backend.js";
import type { DenseMatrix } from "./dense-matrix.js";
import { addSlices, SLICED_RESULT, TILE_WORK } from "./gemm.js";
import { SCRATCH_BYTES } from "./layout.js";
import type { Machine } from "./machine.js";
import { PanelMatrix, panelWidth } from "./panel-matrix.js";
import type { SparseRows } from "./sparse-rows.js";

/** Weights that stay in a thread's cache get fewer, as a tile that changes threads takes its weights along. */
const MAX_TILES = { passing: 32, resident: 16 };

/** A small result is summed over this many slices of the inner axis, so that each thread reads its own rows of B. */
const SLICES = 8;

/** Fetching a panel into the cache pays when each of its rows is then read this many times. */
const PANEL_REUSE = 24;

const tilesFor = (A: SparseRows, n: number, resident: boolean): number =>
  Math.min(MAX_TILES[resident ? "resident" : "passing"], ((A.entries + A.rows) * (n + 4)) / TILE_WORK);

/** C = A·B + bias. */
export function multiplySparse(
  machine: Machine,
  A: SparseRows,
  B: DenseMatrix | PanelMatrix,
  bias: number,
  C: DenseMatrix,
): void {
  if (C.size === 0) return;
  const n = B.columns;
  const width = panelWidth(machine, n);
  const across = Math.ceil(n / width);
  const sliced = A.blocks >= SLICES && C.size <= SLICED_RESULT;
  const sliceBlocks = sliced ? Math.floor(A.blocks / SLICES) : A.blocks;
  const slices = Math.ceil(A.blocks / sliceBlocks);

  // Weights that are kept in panels are already in the cache of the thread that updates them.
  const resident = B instanceof PanelMatrix;
  const reuse = A.entries / A.columns;
  const wanted = tilesFor(A, n, resident) / (across * slices);
  const down = Math.max(
    1,
    Math.round(across > 1 && !resident ? Math.min(wanted, reuse / PANEL_REUSE) : wanted),
  );
  const tileRows = Math.ceil(A.rows / down);
  const tiles = across * Math.ceil(A.rows / tileRows) * slices;

  // A single panel of whole vectors is laid out as a dense matrix is.
  const panels = B instanceof PanelMatrix || n === width ? B : new PanelMatrix(machine, B);
  try {
    addSlices(machine, slices, C.size, C.address, (c) =>
      machine.parallel(
        "multiplySparse",
        tiles,
        1,
        A.address,
        n,
        width,
        tileRows,
        sliceBlocks,
        Number(resident),
        panels.address,
        bias,
        c,
      ),
    );
  } finally {
    if (panels !== B) panels.free();
  }
}

/** A step of Adam with the gradient A·δ, on parameters, means and variances. */
export function adamSparse(
  machine: Machine,
  [parameters, mean, variance]: readonly PanelMatrix[],
  A: SparseRows,
  delta: DenseMatrix,
  step: AdamStep,
): void {
  const { rows, columns: n } = parameters;
  const width = panelWidth(machine, n);
  const across = Math.ceil(n / width);
  const tileRows = Math.ceil(rows / Math.max(1, Math.round(tilesFor(A, n, true) / across)));
  // Each tile copies its own panel of δ to the scratch space, if that has room.
  const panels =
    delta.rows * width * machine.bytes > SCRATCH_BYTES / 2 ? new PanelMatrix(machine, delta) : undefined;
  // prettier-ignore
  machine.parallel(
    "adamSparse", across * Math.ceil(rows / tileRows), 1, A.address, n, width, tileRows, delta.address, panels?.address ?? 0,
    parameters.address, mean.address, variance.address,
    step.rate, step.beta1, step.beta2, step.epsilon, step.gradientScale, step.penalty,
  );
  panels?.free();
}
