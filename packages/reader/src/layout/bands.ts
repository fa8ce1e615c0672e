// Dividing a straight band of shadow out of an image.
import type { Plane } from "../image/plane.js";
import { putPlane, takePlane, withPasses } from "../passes.js";
import type { Mark } from "./marks.js";

/** A straight band to be divided out: its angle from the vertical, and how far along it to look for bare paper. */
export interface Band {
  angle: number;
  reach: number;
}

/** The angle from the vertical at which a mark's edges mostly run, and how well they agree, from 0 to 1. */
export function grainOf(
  { data, width, height }: Plane,
  { runs }: Mark,
): { angle: number; coherence: number } {
  let [xx, xy, yy] = [0, 0, 0];
  for (let i = 0; i < runs.length; i += 3) {
    if (runs[i] === 0 || runs[i] === height - 1) continue;
    const end = runs[i] * width + Math.min(width - 1, runs[i + 2]);
    for (let at = runs[i] * width + Math.max(1, runs[i + 1]); at < end; at++) {
      // Scharr's gradient, which favours no direction.
      const falling = data[at + width + 1] - data[at - width - 1];
      const rising = data[at - width + 1] - data[at + width - 1];
      const dx = 10 * (data[at + 1] - data[at - 1]) + 3 * (falling + rising);
      const dy = 10 * (data[at + width] - data[at - width]) + 3 * (falling - rising);
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
    }
  }
  return { angle: Math.atan2(2 * xy, xx - yy) / 2, coherence: Math.hypot(2 * xy, xx - yy) / (xx + yy) };
}

/** The image as if evenly lit, taking for the lighting all that runs further along the band than a digit does. */
export function withoutBand(grey: Plane, { angle, reach }: Band): Plane {
  const isUpright = Math.abs(angle) < Math.PI / 4;
  const slope = -(isUpright ? Math.tan(angle) : 1 / Math.tan(angle));
  const steps = Math.ceil(reach / Math.hypot(1, slope));
  return withPasses((passes) => takePlane(passes.withoutBand(putPlane(grey), isUpright, slope, steps)));
}
