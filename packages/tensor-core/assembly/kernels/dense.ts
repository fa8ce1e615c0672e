import { columnsTimesVector, rowsTimesVector } from "../matrix-vector";
import { multiplyBlock } from "../product";
import { transposePart } from "../transposition";
import { at, copy, lanes, storeLanes } from "../vector";

/**
 * One tile of `multiplyBlock`'s product. Tiles are numbered across, then down, then along the inner axis;
 * each slice of the inner axis writes its own m×n matrix, for the caller to add up.
 */
export function multiplyTile<T>(
  tile: i32,
  _end: i32,
  m: i32,
  n: i32,
  k: i32,
  tileRows: i32,
  tileColumns: i32,
  tileDepth: i32,
  factor: f64,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  bColumn: usize,
  c: usize,
  cRow: usize,
  addend: usize,
  addendRow: usize,
): void {
  const across = (n + tileColumns - 1) / tileColumns;
  const down = (m + tileRows - 1) / tileRows;
  const j = (tile % across) * tileColumns;
  const i = ((tile / across) % down) * tileRows;
  const slice = tile / across / down;
  const p = slice * tileDepth;
  const adds = addend != 0 && slice == 0;
  multiplyBlock<T>(
    min(tileRows, m - i),
    min(tileColumns, n - j),
    min(tileDepth, k - p),
    factor,
    a + i * aRow + p * aColumn,
    aRow,
    aColumn,
    b + p * bRow + j * bColumn,
    bRow,
    bColumn,
    at<T>(c + (slice * m + i) * cRow, j),
    cRow,
    adds ? at<T>(addend + i * addendRow, j) : 0,
    adds ? addendRow : 0,
  );
}

/** The sums of columns `from` to `to` of A, into the same entries of `sums`. */
export function sumColumns<T>(from: i32, to: i32, a: usize, rows: i32, columns: i32, sums: usize): void {
  const stride = <usize>columns * sizeof<T>();
  // Four vectors at a time are a cache line, and four sums do not wait for one another.
  for (let j = from; j < to; j += 4 * lanes<T>()) {
    // prettier-ignore
    let s0 = v128.splat<T>(0), s1 = s0, s2 = s0, s3 = s0;
    for (let i = 0, p = at<T>(a, j); i < rows; i++, p += stride) {
      s0 = v128.add<T>(s0, v128.load(p));
      s1 = v128.add<T>(s1, v128.load(p, 16));
      s2 = v128.add<T>(s2, v128.load(p, 32));
      s3 = v128.add<T>(s3, v128.load(p, 48));
    }
    const out = at<T>(sums, j);
    const left = to - j;
    storeLanes<T>(out, s0, left);
    if (left > lanes<T>()) storeLanes<T>(out + 16, s1, left - lanes<T>());
    if (left > 2 * lanes<T>()) storeLanes<T>(out + 32, s2, left - 2 * lanes<T>());
    if (left > 3 * lanes<T>()) storeLanes<T>(out + 48, s3, left - 3 * lanes<T>());
  }
}

/** Sums rows `from` to `to` of A into row from/grain of `sums`. */
export function sumRows<T>(from: i32, to: i32, grain: i32, a: usize, columns: i32, sums: usize): void {
  sumColumns<T>(
    0,
    columns,
    at<T>(a, from * columns),
    to - from,
    columns,
    at<T>(sums, (from / grain) * columns),
  );
}

/** Transposes lines `from` to `to` along A's longer side. Keep the range short enough for the L1 cache. */
export function transposeLines<T>(from: i32, to: i32, a: usize, rows: i32, columns: i32, out: usize): void {
  const aRow = at<T>(0, columns);
  const outRow = at<T>(0, rows);
  if (rows >= columns) transposePart<T>(to - from, columns, a + from * aRow, aRow, at<T>(out, from), outRow);
  else transposePart<T>(rows, to - from, at<T>(a, from), aRow, out + from * outRow, outRow);
}

export function copyValues<T>(count: i32, a: usize, out: usize): void {
  copy(out, a, at<T>(0, count));
}

export function gatherRows<T>(from: i32, to: i32, a: usize, columns: i32, indices: usize, out: usize): void {
  for (let i = from; i < to; i++) {
    const source = at<T>(a, load<i32>(at<i32>(indices, i)) * columns);
    copy(at<T>(out, i * columns), source, <usize>columns * sizeof<T>());
  }
}

/** Entries `from` to `to` of y = A·x + start, for A of `k` columns stored by rows. */
export function multiplyVector<T>(
  from: i32,
  to: i32,
  k: i32,
  a: usize,
  x: usize,
  start: f64,
  y: usize,
): void {
  rowsTimesVector<T>(to - from, k, at<T>(a, from * k), <usize>k * sizeof<T>(), x, at<T>(y, from), <T>start);
}

/** Rows `from` to `to` of A, weighted by x and summed into row from/grain of `sums`: their share of Aᵀ·x. */
export function weighRows<T>(
  from: i32,
  to: i32,
  grain: i32,
  columns: i32,
  a: usize,
  x: usize,
  sums: usize,
): void {
  const out = at<T>(sums, (from / grain) * columns);
  columnsTimesVector<T>(
    columns,
    to - from,
    at<T>(a, from * columns),
    <usize>columns * sizeof<T>(),
    at<T>(x, from),
    out,
  );
}

/** The column of the first largest entry, in each of rows `from` to `to`. */
export function argmaxRows<T>(from: i32, to: i32, a: usize, columns: i32, out: usize): void {
  for (let i = from; i < to; i++) {
    // One lane of each vector does the work: unlike scalar floats, vectors select without a branch.
    let top = v128.load_splat<T>(at<T>(a, i * columns));
    let best = i32x4.splat(0);
    for (let j = 1; j < columns; j++) {
      const value = v128.load_splat<T>(at<T>(a, i * columns + j));
      best = i32x4.max_s(best, v128.and(i32x4.splat(j), v128.gt<T>(value, top)));
      top = v128.pmax<T>(top, value);
    }
    store<T>(at<T>(out, i), <T>i32x4.extract_lane(best, 0));
  }
}
