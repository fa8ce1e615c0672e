// G = Aᵀ·diag(w)·A. Only the lower triangle is worked out, and then mirrored.
import { scratch } from "../scratch";
import { columnOf, entryBytes, Sparse } from "../sparse";
import { panelRow, timesPanel } from "../sparse-panel";
import { at, lanes, splat, storeLanes } from "../vector";

/** Rows `from` to `to` of a dense A, each times its weight. */
export function scaleRows<T>(from: i32, to: i32, a: usize, columns: i32, weights: usize, out: usize): void {
  for (let i = from; i < to; i++) {
    const weight = v128.load_splat<T>(at<T>(weights, i));
    for (let j = 0; j < columns; j += lanes<T>()) {
      const entry = at<T>(0, i * columns + j);
      storeLanes<T>(out + entry, v128.mul<T>(v128.load(a + entry), weight), columns - j);
    }
  }
}

/**
 * A panel of G, from its diagonal down, given the sparse Aᵀ. Each block of the panel of diag(w)·A is spread out in the
 * scratch space. Panels are numbered from both sides in turn, so that long and short ones alternate.
 */
export function gramPanel<T>(
  from: i32,
  _end: i32,
  firstTile: i32,
  transposed: usize,
  panelWidth: i32,
  weights: usize,
  g: usize,
): void {
  const At = changetype<Sparse>(transposed);
  const n = At.rows;
  const tile = firstTile + from;
  const left = (tile % 2 ? (n - 1) / panelWidth - tile / 2 : tile / 2) * panelWidth;
  const width = min(panelWidth, n - left);
  const row = panelRow<T>(width);
  const out = at<T>(g, left * n + left);
  for (let block = 0, first = 0; first < At.columns; block++, first += At.blockWidth) {
    const end = scratch + min(At.blockWidth, At.columns - first) * row;
    for (let p = scratch; p < end; p += 16) v128.store(p, splat<T>(0));
    for (let j = 0; j < width; j++) {
      const start = at<u32>(At.starts, block * At.blockStep + left + j);
      const last = At.entries + load<u32>(start, 4);
      for (let entry = At.entries + load<u32>(start); entry != last; entry += entryBytes<T>()) {
        const i = columnOf<T>(entry);
        store<T>(at<T>(scratch + i * row, j), load<T>(entry) * load<T>(at<T>(weights, first + <i32>i)));
      }
    }
    const gRow = at<T>(0, n);
    timesPanel<T>(
      At,
      block,
      left,
      n - left,
      scratch - first * row,
      width,
      out,
      gRow,
      block ? out : 0,
      block ? gRow : 0,
    );
  }
}

/** Fills rows `from` to `to` of the upper triangle from the lower. */
export function mirror<T>(from: i32, to: i32, g: usize, n: i32): void {
  for (let j = from + 1; j < n; j++) {
    for (let i = from; i < min(to, j); i++) store<T>(at<T>(g, i * n + j), load<T>(at<T>(g, j * n + i)));
  }
}
