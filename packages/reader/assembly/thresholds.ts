import { newIntegers, newPlane, Plane, tally } from "./buffers";
import { levelAt } from "./levels";
import { dilate } from "./morphology";

/** Thresholds are kept for square tiles of 2³ pixels. */
export const TILE_BITS = 3;
const TILE = 1 << TILE_BITS;

/**
 * The level that counts as ink in each tile. It lies between the ground there and the strongest ink nearby, so that
 * pencil can share a page with pen, and a cheque's pattern does not count.
 */
export function findThresholds(plane: Plane, blank: i32, faintest: i32, radius: i32): Plane {
  const nearby = max(2, <i32>Math.round(sqrt<f64>(plane.length) / TILE / 25));
  const peaks = dilate(tilePeaks(plane), nearby, nearby);
  const texture = tileTexture(plane, radius);
  for (let i = 0; i < peaks.length; i++) {
    const ground = max(blank, texture.at(i));
    const share = ground - blank > 0.1 * (peaks.at(i) - blank) ? 0.45 : 0.35;
    peaks.set(i, min(255, max(faintest, <i32>ceil(ground + share * (peaks.at(i) - ground)))));
  }
  return peaks;
}

function newTiles(plane: Plane): Plane {
  return newPlane((plane.width + TILE - 1) / TILE, (plane.height + TILE - 1) / TILE);
}

function tilePeaks(plane: Plane): Plane {
  const peaks = newTiles(plane);
  const columns = newPlane(plane.width, 1);
  for (let top = 0; top < plane.height; top += TILE) {
    for (let x = 0; x < plane.width; x += 16) {
      let most = i8x16.splat(0);
      for (let y = top; y < min(plane.height, top + TILE); y++) {
        most = i8x16.max_u(most, v128.load(plane.data + y * plane.width + x));
      }
      v128.store(columns.data + x, most);
    }
    for (let x = 0; x < plane.width; x++) {
      const tile = (top >> TILE_BITS) * peaks.width + (x >> TILE_BITS);
      peaks.set(tile, max(peaks.at(tile), columns.at(x)));
    }
  }
  return peaks;
}

/** For each tile, the level that much of its district is below. Writing never covers the rest; texture does. */
function tileTexture(plane: Plane, radius: i32): Plane {
  const side = max(4, (4 * radius + TILE - 1) / TILE);
  const texture = newTiles(plane);
  const counts = newIntegers(256);
  for (let top = 0; top < texture.height; top += side) {
    for (let left = 0; left < texture.width; left += side) {
      // A district at the far edge reaches back, so as not to be a sliver that one stroke could fill.
      const right = min(plane.width, (left + side) * TILE);
      const bottom = min(plane.height, (top + side) * TILE);
      counts.fill(0);
      for (let y = max(0, bottom - side * TILE); y < bottom; y += 2) {
        for (let x = max(0, right - side * TILE); x < right; x += 3)
          tally(counts, plane.at(y * plane.width + x));
      }
      const level = <u8>levelAt(counts, 0.4);
      for (let y = top; y < min(texture.height, top + side); y++) {
        memory.fill(texture.data + y * texture.width + left, level, min(side, texture.width - left));
      }
    }
  }
  return texture;
}
