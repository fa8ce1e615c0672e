import { pixelMachine } from "./machine.js";
import type { Plane } from "./plane.js";

/** The brightest pixel within `radius` of each pixel, in a square. */
export function dilate(plane: Plane, radius: number): Plane {
  return sweep(plane, radius, radius, [0]);
}

/** Fills in whatever is dark and narrower than the rectangle, and keeps the edges of anything wider. */
export function close(plane: Plane, across: number, down = across): Plane {
  return sweep(plane, across, down, [255, 255]);
}

/** Dilates once for each of the `flips`, and flips those bits of the result: 255 inverts it. */
function sweep(
  { data, width, height }: Plane,
  reachAcross: number,
  reachDown: number,
  flips: readonly number[],
): Plane {
  const { heap, kernels } = pixelMachine();
  const across = Math.min(reachAcross, width);
  const down = Math.min(reachDown, height);
  return heap.borrow(data.length + (height + 2 * down + 1) * (width + across), (address) => {
    const pixels = heap.view(Uint8Array, address, data.length);
    pixels.set(data);
    for (const flip of flips)
      kernels.dilateBytes(address, width, height, across, down, flip, address + data.length);
    return { data: new Uint8Array(pixels), width, height };
  });
}
