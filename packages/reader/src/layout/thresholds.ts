import { dilate } from "../image/morphology.js";
import { createPlane, type Plane } from "../image/plane.js";
import type { Ink } from "./ink.js";

/** Thresholds are kept for square tiles of 2³ pixels. */
export const TILE_BITS = 3;
const TILE = 1 << TILE_BITS;

/**
 * The level that counts as ink in each tile. It lies between the ground there and the strongest ink nearby, so that
 * pencil can share a page with pen, and a cheque's pattern does not count.
 */
export function findThresholds(ink: Ink): Plane {
  const { plane, blank, faintest } = ink;
  const peaks = dilate(tilePeaks(plane), Math.max(2, Math.round(Math.sqrt(plane.data.length) / TILE / 25)));
  const texture = tileTexture(ink, peaks);
  for (let i = 0; i < peaks.data.length; i++) {
    const ground = Math.max(blank, texture[i]);
    const share = ground - blank > 0.1 * (peaks.data[i] - blank) ? 0.45 : 0.35;
    peaks.data[i] = Math.min(255, Math.max(faintest, Math.ceil(ground + share * (peaks.data[i] - ground))));
  }
  return peaks;
}

function tilePeaks({ data, width, height }: Plane): Plane {
  const peaks = createPlane(Math.ceil(width / TILE), Math.ceil(height / TILE));
  const most = peaks.data;
  for (let y = 0, i = 0; y < height; y++) {
    const tiles = (y >> TILE_BITS) * peaks.width;
    for (let x = 0; x < width; x++, i++) {
      if (data[i] > most[tiles + (x >> TILE_BITS)]) most[tiles + (x >> TILE_BITS)] = data[i];
    }
  }
  return peaks;
}

/** For each tile, the level that half of its district is below. Writing never covers that much; texture does. */
function tileTexture({ plane, radius }: Ink, tiles: Plane): Uint8Array {
  const { data, width, height } = plane;
  const side = Math.max(4, Math.ceil((4 * radius) / TILE));
  const texture = new Uint8Array(tiles.data.length);
  const levels = new Uint32Array(256);
  for (let top = 0; top < tiles.height; top += side) {
    for (let left = 0; left < tiles.width; left += side) {
      // A district at the far edge reaches back, so as not to be a sliver that one stroke could fill.
      const [right, bottom] = [Math.min(width, (left + side) * TILE), Math.min(height, (top + side) * TILE)];
      let count = 0;
      for (let y = Math.max(0, bottom - side * TILE); y < bottom; y += 2) {
        for (let x = Math.max(0, right - side * TILE); x < right; x += 3, count++)
          levels[data[y * width + x]]++;
      }
      let level = 0;
      for (let below = levels[0]; below < 0.4 * count; below += levels[++level]);
      levels.fill(0);
      for (let y = top; y < Math.min(tiles.height, top + side); y++) {
        texture.fill(level, y * tiles.width + left, y * tiles.width + Math.min(tiles.width, left + side));
      }
    }
  }
  return texture;
}
