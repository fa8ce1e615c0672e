// Products of a sparse matrix and a dense one in panels, as src/simd/panel-matrix.ts lays them out.
import { scratch } from "../scratch";
import { Sparse } from "../sparse";
import { panelRow, timesPanel } from "../sparse-panel";
import { at, firstLanes, lanes, storeLanes } from "../vector";
import { adam } from "./adam";

/** Copies `rows` rows of `width` columns to a panel, and pads them with zeros. */
function fillPanel<T>(panel: usize, a: usize, aRow: usize, rows: i32, width: i32): void {
  const last = panelRow<T>(width) - 16;
  const valid = firstLanes<T>(width - <i32>last / sizeof<T>());
  for (; rows > 0; rows--, a += aRow, panel += last + 16) {
    for (let j: usize = 0; j < last; j += 16) v128.store(panel + j, v128.load(a + j));
    v128.store(panel + last, v128.and(v128.load(a + last), valid));
  }
}

/** Copies rows `from` to `to` of an m×n matrix to its panels. */
export function toPanels<T>(
  from: i32,
  to: i32,
  m: i32,
  n: i32,
  panelWidth: i32,
  a: usize,
  panels: usize,
): void {
  for (let left = 0; left < n; left += panelWidth) {
    const width = min(panelWidth, n - left);
    const panel = at<T>(panels, left * m) + from * panelRow<T>(width);
    fillPanel<T>(panel, at<T>(a, from * n + left), at<T>(0, n), to - from, width);
  }
}

/** The inverse of `toPanels`. */
export function fromPanels<T>(
  from: i32,
  to: i32,
  m: i32,
  n: i32,
  panelWidth: i32,
  a: usize,
  panels: usize,
): void {
  for (let left = 0; left < n; left += panelWidth) {
    const width = min(panelWidth, n - left);
    for (let i = from; i < to; i++) {
      const row = at<T>(panels, left * m) + i * panelRow<T>(width);
      for (let j = 0; j < width; j += lanes<T>())
        storeLanes<T>(at<T>(a, i * n + left + j), v128.load(at<T>(row, j)), width - j);
    }
  }
}

/**
 * One tile of C = A·B + bias, where B and C have n columns and `bias` may be 0. Tiles are numbered across and down,
 * in either order, and then along A's blocks; each slice of the blocks writes its own matrix, for the caller to add up.
 */
// prettier-ignore
export function multiplySparse<T>(
  tile: i32, _end: i32, matrix: usize, n: i32, panelWidth: i32, tileRows: i32, sliceBlocks: i32, downFirst: i32,
  b: usize, bias: usize, c: usize,
): void {
  const A = changetype<Sparse>(matrix);
  const across = (n + panelWidth - 1) / panelWidth;
  const down = (A.rows + tileRows - 1) / tileRows;
  const left = ((downFirst ? tile / down : tile) % across) * panelWidth;
  const top = ((downFirst ? tile : tile / across) % down) * tileRows;
  const slice = tile / across / down;
  const rows = min(tileRows, A.rows - top), width = min(panelWidth, n - left);
  const cRow = at<T>(0, n);
  const out = at<T>(c + (slice * A.rows + top) * cRow, left);
  const panel = at<T>(b, left * A.columns);
  let block = slice * sliceBlocks;
  timesPanel<T>(A, block, top, rows, panel, width, out, cRow, bias && slice == 0 ? at<T>(bias, left) : 0, 0);
  while (++block < (slice + 1) * sliceBlocks && block * A.blockWidth < A.columns) {
    timesPanel<T>(A, block, top, rows, panel, width, out, cRow, out, cRow);
  }
}

/** Rows of the gradient that are formed at a time, so that it never leaves the L1 cache. */
const GRADIENT_ROWS = 16;

/** The scratch space holds Adam's constants, then those rows, then a panel of δ. */
const GRADIENT = 64;
const DELTA = GRADIENT + GRADIENT_ROWS * 128;

/**
 * One tile of Adam's step with the gradient A·δ, for parameters in panels. Tiles are numbered down, then across.
 * `deltaPanels` is δ in panels, or 0.
 */
// prettier-ignore
export function adamSparse<T>(
  tile: i32, _end: i32, matrix: usize, n: i32, panelWidth: i32, tileRows: i32, delta: usize, deltaPanels: usize,
  parameters: usize, means: usize, variances: usize,
  rate: f64, beta1: f64, beta2: f64, epsilon: f64, gradientScale: f64, penalty: f64,
): void {
  const A = changetype<Sparse>(matrix);
  const down = (A.rows + tileRows - 1) / tileRows;
  const left = (tile / down) * panelWidth;
  const row = panelRow<T>(min(panelWidth, n - left));
  const width = <i32>row / sizeof<T>();
  const gradient = scratch + GRADIENT, panel = deltaPanels ? at<T>(deltaPanels, left * A.columns) : scratch + DELTA;
  if (!deltaPanels) fillPanel<T>(panel, at<T>(delta, left), at<T>(0, n), A.columns, min(panelWidth, n - left));
  const bottom = min(A.rows, ((tile % down) + 1) * tileRows);
  for (let top = (tile % down) * tileRows; top < bottom; top += GRADIENT_ROWS) {
    const rows = min(GRADIENT_ROWS, bottom - top);
    timesPanel<T>(A, 0, top, rows, panel, width, gradient, row, 0, 0);
    for (let block = 1; block * A.blockWidth < A.columns; block++) {
      timesPanel<T>(A, block, top, rows, panel, width, gradient, row, gradient, row);
    }
    const offset = at<T>(0, left * A.rows) + top * row;
    adam<T>(
      0, rows * width, parameters + offset, means + offset, variances + offset, gradient,
      rate, beta1, beta2, epsilon, gradientScale, penalty,
    );
  }
}
