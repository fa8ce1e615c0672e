import { pixelsOf, takePlane, withPasses } from "../passes.js";
import type { Box } from "./box.js";
import type { Pixels } from "./pixels.js";
import type { Plane } from "./plane.js";

/** Pixels are shown to the pass in bands of about this size, which stay in cache. */
const BAND_BYTES = 1 << 17;

/**
 * The luminance or one channel of a region, shrunk by averaging squares of `factor` pixels. Transparency shows white behind
 * dark content and black behind light, so that writing held only in the alpha channel appears in any colour.
 */
export function toGrey(image: Required<Pixels>, region: Box, factor: number, channel?: number): Plane {
  const { channels } = image;
  const step = channel === undefined && channels > 2 ? 1 : 0;
  const width = Math.ceil(region.width / factor);
  const height = Math.ceil(region.height / factor);
  const rowBytes = region.width * channels;
  const bandRows = Math.min(region.height, factor * Math.ceil(BAND_BYTES / (factor * rowBytes)));
  return withPasses((passes) => {
    const grey = passes.newPlane(width, height);
    const cover = channels % 2 === 0 && passes.newPlane(width, height);
    const band = passes.newPlane(rowBytes, bandRows);
    for (let top = 0; top < region.height; top += bandRows) {
      const rows = Math.min(bandRows, region.height - top);
      copyOut(image, { ...region, y: region.y + top, height: rows }, pixelsOf(band));
      passes.greyRows(band, rows, channels, channel ?? 0, step, factor, grey, cover, (top / factor) * width);
    }
    if (cover) passes.fillBehind(grey, cover);
    return takePlane(grey);
  });
}

function copyOut({ data, width, channels }: Required<Pixels>, box: Box, into: Uint8Array): void {
  // Whole rows follow one another, and go in one copy.
  const rows = box.width === width ? box.height : 1;
  for (let row = 0; row < box.height; row += rows) {
    const start = ((box.y + row) * width + box.x) * channels;
    into.set(data.subarray(start, start + rows * box.width * channels), row * box.width * channels);
  }
}
