import { lanes, storeLanes } from "./vector";

/** Writes a `rows`×`columns` part of A, transposed, by squares of one vector a side. Strides are in bytes. */
export function transposePart<T>(
  rows: i32,
  columns: i32,
  a: usize,
  aRow: usize,
  out: usize,
  outRow: usize,
): void {
  for (let j = 0; j < columns; j += lanes<T>(), a += 16, out += lanes<T>() * outRow) {
    const width = columns - j;
    for (let left = rows, p = a, q = out; left > 0; left -= lanes<T>(), p += lanes<T>() * aRow, q += 16) {
      // At the bottom edge, missing rows repeat the first and are not stored.
      const r0 = v128.load(p);
      const r1 = v128.load(left > 1 ? p + aRow : p);
      if (sizeof<T>() == 8) {
        storeLanes<T>(q, v128.shuffle<u64>(r0, r1, 0, 2), left);
        if (width > 1) storeLanes<T>(q + outRow, v128.shuffle<u64>(r0, r1, 1, 3), left);
        continue;
      }
      const r2 = v128.load(left > 2 ? p + 2 * aRow : p);
      const r3 = v128.load(left > 3 ? p + 3 * aRow : p);
      const low01 = v128.shuffle<u32>(r0, r1, 0, 4, 1, 5);
      const low23 = v128.shuffle<u32>(r2, r3, 0, 4, 1, 5);
      const high01 = v128.shuffle<u32>(r0, r1, 2, 6, 3, 7);
      const high23 = v128.shuffle<u32>(r2, r3, 2, 6, 3, 7);
      storeLanes<T>(q, v128.shuffle<u64>(low01, low23, 0, 2), left);
      if (width > 1) storeLanes<T>(q + outRow, v128.shuffle<u64>(low01, low23, 1, 3), left);
      if (width > 2) storeLanes<T>(q + 2 * outRow, v128.shuffle<u64>(high01, high23, 0, 2), left);
      if (width > 3) storeLanes<T>(q + 3 * outRow, v128.shuffle<u64>(high01, high23, 1, 3), left);
    }
  }
}
