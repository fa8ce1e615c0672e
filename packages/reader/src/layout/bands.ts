// Dividing a straight band of shadow out of an image.
import { close, dilate } from "../image/morphology.js";
import { createPlane, invert, type Plane } from "../image/plane.js";
import { contrast } from "./ink.js";
import type { Mark } from "./marks.js";

/** A straight band to be divided out: its angle from the vertical, and how far along it to look for bare paper. */
export interface Band {
  angle: number;
  reach: number;
}

/** Shearing a long, thin image would take more than this many times its memory, and is not tried. */
const MOST_SHEAR = 8;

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
  const [length, breadth] = isUpright ? [grey.height, grey.width] : [grey.width, grey.height];
  const [alongStep, acrossStep] = isUpright ? [grey.width, 1] : [1, grey.width];
  if (Math.abs(slope) * length > MOST_SHEAR * breadth) return grey;
  // Sheared so that the band lies along rows. What is outside the image is black, and so never the paper.
  const shift = Math.max(0, Math.ceil(slope * length));
  const sheared = createPlane(length, breadth + Math.ceil(Math.abs(slope) * length) + 1);
  const forEachPixel = (visit: (pixel: number, place: number) => void): void => {
    for (let along = 0; along < length; along++) {
      const first = shift - Math.round(slope * along);
      for (let across = 0; across < breadth; across++) {
        visit(along * alongStep + across * acrossStep, (first + across) * length + along);
      }
    }
  };
  forEachPixel((pixel, place) => (sheared.data[place] = grey.data[pixel]));
  const closed = close(sheared, Math.ceil(reach / Math.hypot(1, slope)), 0);
  const light = createPlane(grey.width, grey.height);
  forEachPixel((pixel, place) => (light.data[pixel] = closed.data[place]));
  // Shearing by whole pixels frays the band's edges, so it is widened by one.
  const { data: paper } = invert(dilate(invert(light), 1));
  const data = grey.data.map((level, i) => 255 - Math.max(0, contrast(level, paper[i])));
  return { data, width: grey.width, height: grey.height };
}
