// Arithmetic on 128-bit vectors of T. Every allocation is followed by slack, so a kernel may read a few vectors
// past the end of an array as long as it ignores those lanes.
import { scratch } from "./scratch";

// @inline
export function lanes<T>(): i32 {
  return 16 / sizeof<T>();
}

/** The address of element `index`. */
// @inline
export function at<T>(array: usize, index: i32): usize {
  return array + <usize>index * sizeof<T>();
}

// @inline
export function splat<T>(value: f64): v128 {
  return v128.splat<T>(<T>value);
}

/**
 * A splat that is worked out once. V8 rebuilds an ordinary one inside the loop that uses it,
 * but it cannot move a load. It overwrites the start of the scratch space.
 */
// @inline
export function pinned<T>(value: f64): v128 {
  store<T>(scratch, <T>value);
  return v128.load_splat<T>(scratch);
}

/** a·b + c, rounded twice. */
// @inline
export function mulAdd<T>(a: v128, b: v128, c: v128): v128 {
  return v128.add<T>(v128.mul<T>(a, b), c);
}

/** All bits set in the first `count` lanes. */
// @inline
export function firstLanes<T>(count: i32): v128 {
  return i32x4.lt_s(sizeof<T>() == 4 ? i32x4(0, 1, 2, 3) : i32x4(0, 0, 1, 1), i32x4.splat(count));
}

/** Stores the first `count` lanes: at least one, and all of them if `count` is larger. */
// @inline
export function storeLanes<T>(address: usize, value: v128, count: i32): void {
  if (count >= lanes<T>()) v128.store(address, value);
  else if (sizeof<T>() == 4 && count == 1) store<f32>(address, f32x4.extract_lane(value, 0));
  else {
    store<f64>(address, f64x2.extract_lane(value, 0));
    if (sizeof<T>() == 4 && count == 3) store<f32>(address, f32x4.extract_lane(value, 2), 8);
  }
}

/** The lanes of a vector of T, added in pairs into two float64 lanes. */
// @inline
export function widen<T>(value: v128): v128 {
  if (sizeof<T>() == 8) return value;
  const high = v128.shuffle<u64>(value, value, 1, 0);
  return f64x2.add(f64x2.promote_low_f32x4(value), f64x2.promote_low_f32x4(high));
}

// @inline
export function sumLanes<T>(value: v128): f64 {
  const pair = widen<T>(value);
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The largest lane, in every lane. */
// @inline
export function maxLanes<T>(value: v128): v128 {
  const pair = v128.pmax<T>(value, v128.shuffle<u64>(value, value, 1, 0));
  return sizeof<T>() == 8 ? pair : v128.pmax<T>(pair, v128.shuffle<u32>(pair, pair, 1, 0, 3, 2));
}

/** Copies an even number of bytes between places that do not overlap. On shared memory, `memory.copy` leaves WebAssembly and may go a byte at a time. */
// @inline
export function copy(to: usize, from: usize, bytes: usize): void {
  if (bytes < 16) {
    for (let i: usize = 0; i < bytes; i += 2) store<u16>(to + i, load<u16>(from + i));
    return;
  }
  for (let i: usize = 0; i < bytes - 16; i += 16) v128.store(to + i, v128.load(from + i));
  v128.store(to + bytes - 16, v128.load(from + bytes - 16));
}
