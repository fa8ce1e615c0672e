import type { Matrix } from "@tenfold/tensor-core";
import { dense, type SimdBackend } from "@tenfold/tensor-core/internal";
import { SCRATCH_BYTES, type Machine } from "@tenfold/tensor-core/kernels";
import { KERNELS, type Kernels } from "../../generated/kernels.js";
import { pixelsOf, slidShape, type Filters, type Images, type Window } from "./images.js";
import { chooseMethod, planConvolution, type Plan } from "./plan.js";

/** Each chunk of the backward pass sums a dU of its own, which takes this many tiles to repay. */
const CHUNK_TILES = 96;
const MAX_CHUNKS = 16;

/** Multiply-adds that repay moving a block between the caches of two cores. */
const SHARED_WORK = 500_000;

/** Entries of each tap that are transformed together, in the cache. */
const FILTER_ENTRIES = 1024;

type Shape = Omit<Filters, "prepared">;

export class SimdConvolution {
  protected readonly backend: SimdBackend;
  protected readonly machine: Machine<Kernels>;

  constructor(backend: SimdBackend) {
    this.backend = backend;
    this.machine = backend.machine.with(KERNELS);
  }

  prepareFilters(W: Matrix, filters: Shape): Matrix {
    const method = chooseMethod(filters);
    const U = this.backend.empty(
      method.pointsY * method.pointsX,
      this.packedSize(method.depth, filters.outputs),
    );
    this.transform(W, filters, false, U.address);
    return U;
  }

  convolve(X: Images, filters: Filters): Matrix {
    const { machine } = this;
    const [x, u] = [dense(X.values).address, dense(filters.prepared).address];
    const plan = planConvolution(X, filters, machine.bytes);
    const bands = X.count * plan.bands;
    const chunks = Math.min(MAX_CHUNKS * machine.threads, Math.ceil(bands / plan.blockBands));
    const grain = Math.ceil(bands / chunks);
    // One block cannot be shared out by bands, so its points are. The arithmetic is the same.
    const { rows: points, columns } = filters.prepared;
    const tiles = bands * plan.across;
    const byPoints =
      chunks === 1 && points > 1 && machine.threads > 1 && points * tiles * columns > SHARED_WORK;
    return this.withPlan(plan, chunks, byPoints, (words, space) => {
      const Y = this.backend.empty(pixelsOf(slidShape(X, filters.window)), filters.outputs);
      if (byPoints) {
        machine.kernels.blockFromInput(words, bands, space, x);
        machine.parallel("multiplyPoints", points, 1, words, tiles, space, u);
        machine.kernels.blockToOutput(words, bands, space, Y.address);
      } else {
        machine.parallel("convolveBands", bands, grain, grain, words, space, x, u, Y.address);
      }
      return Y;
    });
  }

  convolveBack(
    X: Images,
    W: Matrix,
    window: Window,
    dY: Matrix,
    toInput: boolean,
  ): { dW: Matrix; dX?: Matrix } {
    const { machine, backend } = this;
    const { heap, bytes } = machine;
    const [x, dy] = [dense(X.values).address, dense(dY).address];
    const filters = { window, inputs: X.values.columns, outputs: W.columns, height: X.height };
    const method = chooseMethod(filters);
    const points = method.pointsY * method.pointsX;
    const plan = planConvolution(X, filters, bytes);
    const wanted = Math.min(MAX_CHUNKS, (X.count * plan.bands * plan.across) / CHUNK_TILES);
    const images = Math.ceil(X.count / 2 ** Math.max(0, Math.round(Math.log2(wanted))));
    const chunks = Math.ceil(X.count / images);
    const grain = images * plan.bands;
    const size = points * method.depth * W.columns;
    const utBytes = toInput ? points * this.packedSize(W.columns, method.depth) * bytes : 0;

    return this.withPlan(plan, chunks, false, (words, spill) =>
      heap.borrow(utBytes + chunks * size * bytes, (ut) => {
        const du = ut + utBytes;
        if (toInput) this.transform(W, filters, true, ut);
        const dX = toInput ? backend.empty(X.values.rows, X.values.columns) : undefined;
        // Winograd's tiles write every pixel that they cover before adding to it.
        if (points === 1 || window.stride[0] > 1) dX?.values().fill(0);
        const dx = dX?.address ?? 0;
        machine.parallel(
          "convolveBandsBack",
          X.count * plan.bands,
          grain,
          grain,
          words,
          spill,
          x,
          ut,
          dy,
          dx,
          du,
        );
        const dW = backend.empty(W.rows, W.columns);
        if (points === 1) machine.kernels.sumRows(0, chunks, 1, du, size, dW.address);
        else this.transformBack(du, chunks, filters, dW.address);
        return { dW, dX };
      }),
    );
  }

  /** Writes U or Uᵀ at `u`, each point's matrix in packed panels. */
  private transform(W: Matrix, filters: Shape, transposed: boolean, u: number): void {
    const { machine } = this;
    const { inputs, outputs } = filters;
    const { pointsY, pointsX, taps, depth } = chooseMethod(filters);
    const size = transposed ? this.packedSize(outputs, depth) : this.packedSize(depth, outputs);
    const pack = (to: number): void => {
      if (size > depth * outputs) machine.floats(to, taps * size).fill(0);
      machine.parallel(
        "packFilters",
        taps,
        1,
        taps,
        inputs,
        depth,
        outputs,
        +transposed,
        dense(W).address,
        to,
      );
    };
    if (taps === 1) return pack(u);
    const row = size * machine.bytes;
    machine.heap.borrow(taps * row, (packed) => {
      pack(packed);
      machine.parallel("transformFilters", size, FILTER_ENTRIES, pointsY, pointsX, packed, u, row);
    });
  }

  /** dW = Gᵀ·ΣdU·G, from the chunks' dU. */
  private transformBack(du: number, chunks: number, filters: Shape, dw: number): void {
    const { machine } = this;
    const { pointsY, pointsX, taps, depth } = chooseMethod(filters);
    const total = pointsY * pointsX * depth * filters.outputs;
    for (let chunk = 1; chunk < chunks; chunk++) {
      machine.parallel("addScaled", total, 16_384, du, 1, du + chunk * total * machine.bytes, du);
    }
    const size = filters.inputs * filters.outputs;
    const row = size * machine.bytes;
    const rows = depth / filters.inputs;
    for (let y = 0; y < rows; y++) {
      const [to, from] = [dw + y * taps * row, du + y * row];
      machine.parallel(
        "transformFiltersBack",
        size,
        FILTER_ENTRIES,
        pointsY,
        pointsX,
        to,
        row,
        from,
        rows * row,
      );
    }
  }

  /** The values in a matrix once it is packed into panels two vectors wide. */
  private packedSize(rows: number, columns: number): number {
    const panel = 32 / this.machine.bytes;
    return rows * Math.ceil(columns / panel) * panel;
  }

  /** Lends the plan, and a work space for each chunk if that is `shared` among threads or outgrows their own. */
  private withPlan<Result>(
    plan: Plan,
    chunks: number,
    shared: boolean,
    use: (words: number, spill: number) => Result,
  ): Result {
    const { heap } = this.machine;
    return heap.borrow(4 * plan.words.length, (words) => {
      heap.view(Int32Array, words, plan.words.length).set(plan.words);
      if (!shared && plan.spaceBytes <= SCRATCH_BYTES) return use(words, 0);
      return heap.borrow(chunks * plan.spaceBytes, (spill) => use(words, spill));
    });
  }
}
