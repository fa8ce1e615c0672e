import type { NumericArray } from "@tenfold/tensor-core";

/** Smaller matrices are reordered in one go. */
export const LARGE = 2 ** 20;

/** Eight float64 values fill a cache line, and this many rows of them stay in cache. */
const [TILE_COLUMNS, TILE_ROWS] = [8, 256];

/**
 * Fills a matrix stored by rows from slabs of whole columns. Touching fresh memory costs more than reordering
 * it, so a large variable is widened and reordered in one pass, and is never held whole in the file's order.
 */
export class ColumnWriter {
  /** How many columns a slab should have. */
  readonly slabColumns: number;
  #written = 0;

  constructor(
    readonly target: NumericArray,
    readonly rows: number,
  ) {
    this.slabColumns = TILE_COLUMNS * Math.ceil(LARGE / rows / TILE_COLUMNS);
  }

  write(slab: NumericArray): void {
    const { target, rows } = this;
    const [width, count] = [target.length / rows, slab.length / rows];
    const tiled = count - (count % TILE_COLUMNS);
    for (let top = 0; top < rows; top += TILE_ROWS) {
      const height = Math.min(TILE_ROWS, rows - top);
      const corner = top * width + this.#written;
      for (let j = 0; j < tiled; j += TILE_COLUMNS)
        copyTile(slab, j * rows + top, rows, target, corner + j, width, height);
      for (let j = tiled; j < count; j++) {
        for (let i = 0; i < height; i++) target[corner + i * width + j] = slab[j * rows + top + i];
      }
    }
    this.#written += count;
  }
}

function copyTile(
  slab: NumericArray,
  start: number,
  rows: number,
  target: NumericArray,
  corner: number,
  width: number,
  height: number,
): void {
  for (let from = start, to = corner; from < start + height; from++, to += width) {
    target[to] = slab[from];
    target[to + 1] = slab[from + rows];
    target[to + 2] = slab[from + 2 * rows];
    target[to + 3] = slab[from + 3 * rows];
    target[to + 4] = slab[from + 4 * rows];
    target[to + 5] = slab[from + 5 * rows];
    target[to + 6] = slab[from + 6 * rows];
    target[to + 7] = slab[from + 7 * rows];
  }
}
