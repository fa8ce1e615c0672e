import type { Box } from "./box.js";
import { pixelMachine } from "./machine.js";
import type { Pixels } from "./pixels.js";
import { createPlane, type Plane } from "./plane.js";

/** Pixels are shown to the kernel in bands of about this size, which stay in cache. */
const BAND_BYTES = 1 << 17;

/**
 * The luminance or one channel of a region, shrunk by averaging squares of `factor` pixels. Transparency shows white behind
 * dark content and black behind light, so that writing held only in the alpha channel appears in any colour.
 */
export function toGrey(image: Required<Pixels>, region: Box, factor: number, channel?: number): Plane {
  const { channels } = image;
  const { heap, kernels } = pixelMachine();
  const step = channel === undefined && channels > 2 ? 1 : 0;
  const grey = createPlane(Math.ceil(region.width / factor), Math.ceil(region.height / factor));
  const { length } = grey.data;
  // Copies to shared memory are quickest between places that are aligned alike.
  const start = 16 * Math.ceil(length / 8);
  const rowBytes = region.width * channels;
  const bandRows = Math.min(region.height, factor * Math.ceil(BAND_BYTES / (factor * rowBytes)));
  heap.borrow(start + bandRows * rowBytes, (address) => {
    const cover = channels % 2 === 0 ? address + length : 0;
    const band = heap.view(Uint8Array, address + start, bandRows * rowBytes);
    for (let top = 0; top < region.height; top += bandRows) {
      const rows = Math.min(bandRows, region.height - top);
      const out = (top / factor) * grey.width;
      copyOut(image, { ...region, y: region.y + top, height: rows }, band);
      // prettier-ignore
      kernels.greyRows(band.byteOffset, rows, region.width, channels, channel ?? 0, step, factor, address + out, cover && cover + out);
    }
    grey.data.set(heap.view(Uint8Array, address, length));
    if (cover) fillBehind(grey.data, heap.view(Uint8Array, cover, length));
  });
  return grey;
}

function copyOut({ data, width, channels }: Required<Pixels>, box: Box, into: Uint8Array): void {
  // Whole rows follow one another, and go in one copy.
  const rows = box.width === width ? box.height : 1;
  for (let row = 0; row < box.height; row += rows) {
    const start = ((box.y + row) * width + box.x) * channels;
    into.set(data.subarray(start, start + rows * box.width * channels), row * box.width * channels);
  }
}

function fillBehind(grey: Uint8Array, cover: Uint8Array): void {
  let light = 0;
  let covered = 0;
  for (let i = 0; i < grey.length; i++) {
    light += grey[i];
    covered += cover[i];
  }
  if (light > covered / 2) return;
  for (let i = 0; i < grey.length; i++) grey[i] += 255 - cover[i];
}
