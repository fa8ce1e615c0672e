// Carries a line of pixels to the points of its Winograd tiles, or back.
import { fromInput, fromOutput, toInput, toOutput } from "./winograd";

export const FROM_INPUT = 0;
export const FROM_OUTPUT = 1;
export const TO_INPUT = 2;
export const TO_OUTPUT = 3;

/** The outputs of one tile, along one axis. */
export const TILE = 4;

/** `inside` and `adds` are as in winograd.ts. */
// @inline
function moveTile<T>(
  way: i32,
  n: i32,
  x: usize,
  bytes: usize,
  inside: i32,
  adds: i32,
  v: usize,
  gap: usize,
): void {
  const end = x + bytes;
  do {
    if (way == FROM_INPUT) fromInput<T>(n, x, bytes, inside, v, gap);
    else if (way == FROM_OUTPUT) fromOutput<T>(n, x, bytes, inside, v, gap);
    else if (way == TO_INPUT) toInput<T>(n, x, bytes, inside, adds, v, gap);
    else toOutput<T>(n, x, bytes, inside, v, gap);
    x += 16;
    v += 16;
  } while (x != end);
}

// @inline
function moveTiles<T>(
  way: i32,
  n: i32,
  line: usize,
  bytes: usize,
  size: i32,
  start: i32,
  tiles: i32,
  v: usize,
  gap: usize,
  tileStep: usize,
  adds: i32,
): void {
  const span = way == FROM_INPUT || way == TO_INPUT ? n : TILE;
  const overlap = (1 << (n - TILE)) - 1;
  for (; tiles > 0; tiles--, start += TILE, v += tileStep, adds |= overlap) {
    const x = line + start * bytes;
    if (start >= 0 && start + span <= size && (way != TO_INPUT || adds == overlap)) {
      // Constant masks leave no branch in the loop.
      moveTile<T>(way, n, x, bytes, -1, overlap, v, gap);
    } else {
      const inside = ((1 << min(max(size - start, 0), span)) - 1) & (-1 << min(max(-start, 0), span));
      moveTile<T>(way, n, x, bytes, inside, adds, v, gap);
    }
  }
}

/**
 * `line` has `size` pixels of `bytes` each, a whole number of vectors. The first tile starts at pixel `start`.
 * Going TO_INPUT, `adds` marks the pixels of the first tile that already hold a sum; later tiles also add where they
 * overlap the one before.
 */
export function sweep<T>(
  way: i32,
  n: i32,
  line: usize,
  bytes: usize,
  size: i32,
  start: i32,
  tiles: i32,
  v: usize,
  gap: usize,
  tileStep: usize,
  adds: i32,
): void {
  if (n == 6) {
    if (way == FROM_INPUT) moveTiles<T>(FROM_INPUT, 6, line, bytes, size, start, tiles, v, gap, tileStep, 0);
    else if (way == FROM_OUTPUT)
      moveTiles<T>(FROM_OUTPUT, 6, line, bytes, size, start, tiles, v, gap, tileStep, 0);
    else if (way == TO_INPUT)
      moveTiles<T>(TO_INPUT, 6, line, bytes, size, start, tiles, v, gap, tileStep, adds);
    else moveTiles<T>(TO_OUTPUT, 6, line, bytes, size, start, tiles, v, gap, tileStep, 0);
  } else {
    if (way == FROM_INPUT) moveTiles<T>(FROM_INPUT, 8, line, bytes, size, start, tiles, v, gap, tileStep, 0);
    else if (way == FROM_OUTPUT)
      moveTiles<T>(FROM_OUTPUT, 8, line, bytes, size, start, tiles, v, gap, tileStep, 0);
    else if (way == TO_INPUT)
      moveTiles<T>(TO_INPUT, 8, line, bytes, size, start, tiles, v, gap, tileStep, adds);
    else moveTiles<T>(TO_OUTPUT, 8, line, bytes, size, start, tiles, v, gap, tileStep, 0);
  }
}
