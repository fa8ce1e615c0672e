import { LIGHT } from "./grains.js";
import type { Machine } from "./machine.js";

/** Where a matrix is, and the bytes from one of its rows, or columns, to the next. */
export interface Strided {
  readonly address: number;
  readonly row: number;
  readonly column: number;
}

/** C = factor·A·B + addend, for A of m×k and B of k×n. The rows of C and of the addend are contiguous. */
export interface Product {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly A: Strided;
  readonly B: Strided;
  readonly C: Omit<Strided, "column">;
  /** Default 1. */
  readonly factor?: number;
  /** C itself to accumulate, or a bias with `row` 0. */
  readonly addend?: Omit<Strided, "column">;
}

/** A tile's rows of A stay in the L2 cache, and repay the packing of B. */
const TILE_ROWS = 192;
const TILE_COLUMNS = 256;

/** Multiply-adds that are worth handing to another thread. */
export const TILE_WORK = 60_000;

/** Large products are cut into at least this many tiles, whatever the thread count. */
const MIN_TILES = 16;

/** The largest result for which the inner axis is sliced, each slice with a result of its own. */
export const SLICED_RESULT = 32_768;
const SLICE_DEPTH = 512;
const MAX_SLICES = 32;

/** The length, a multiple of `unit`, that cuts `length` into `parts` near-equal pieces. */
const piece = (length: number, parts: number, unit: number): number =>
  Math.ceil(length / parts / unit) * unit;

/** The dense product, on all threads. The inner size must be positive. */
export function gemm(machine: Machine, { m, n, k, A, B, C, factor = 1, addend }: Product): void {
  if (m === 0 || n === 0) return;
  const contiguous = C.row === n * machine.bytes;
  const sliced = contiguous && m * n <= SLICED_RESULT && k >= 4 * SLICE_DEPTH && k > 2 * m;
  const depth = sliced ? Math.max(SLICE_DEPTH, piece(k, MAX_SLICES, 1)) : k;
  const slices = Math.ceil(k / depth);

  const wanted = Math.min(MIN_TILES, Math.max(1, (m * n * k) / TILE_WORK)) / slices;
  const fewestDown = sliced || wanted < 2 ? 1 : Math.ceil(m / TILE_ROWS);
  const across = Math.max(Math.ceil(n / TILE_COLUMNS), Math.floor(Math.min(wanted / fewestDown, n / 32)));
  const rows = piece(m, Math.max(fewestDown, Math.floor(Math.min(wanted / across, m / 32))), 4);
  const columns = piece(n, across, 8);
  const tiles = Math.ceil(m / rows) * Math.ceil(n / columns) * slices;

  addSlices(machine, slices, m * n, C.address, (c) =>
    // prettier-ignore
    machine.parallel(
      "multiplyTile", tiles, 1, m, n, k, rows, columns, depth, factor,
      A.address, A.row, A.column, B.address, B.row, B.column, c, C.row, addend?.address ?? 0, addend?.row ?? 0,
    ),
  );
}

/** Has `write` put the slices, of `size` values each, one after another, and leaves their sum at `out`. */
export function addSlices(
  machine: Machine,
  slices: number,
  size: number,
  out: number,
  write: (address: number) => void,
): void {
  if (slices === 1) return write(out);
  machine.heap.borrow(slices * size * machine.bytes, (parts) => {
    write(parts);
    const grain = 32 * Math.ceil(LIGHT / Math.max(1, slices) / 32);
    machine.parallel("sumColumns", size, grain, parts, slices, size, out);
  });
}
