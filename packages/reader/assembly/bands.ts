// Dividing a straight band of shadow out of an image.
import { Axes, newPlane, Plane } from "./buffers";
import { divide } from "./ink";
import { close, dilate, invert } from "./morphology";

/** Shearing a long, thin image would take more than this many times its memory, and is not tried. */
const MOST_SHEAR = 8;

/** The image as if evenly lit, taking for the lighting all that runs `reach` steps each way along the band. */
export function withoutBand(grey: Plane, standing: bool, slope: f64, reach: i32): Plane {
  const axes = new Axes(grey, standing);
  const drift = abs(slope) * axes.length;
  if (drift > MOST_SHEAR * axes.breadth) return grey;
  // Sheared so that the band lies along rows. What is outside the image is black, and so never the paper.
  const sheared = newPlane(axes.length, axes.breadth + <i32>ceil(drift) + 1);
  shear(grey, axes, slope, sheared, false);
  const light = newPlane(grey.width, grey.height);
  shear(light, axes, slope, close(sheared, reach, 0), true);
  // Shearing by whole pixels frays the band's edges, so it is widened by one.
  return invert(divide(grey, invert(dilate(invert(light), 1, 1))));
}

/** Copies each pixel to its sheared place, or `back` from there. */
function shear(plane: Plane, axes: Axes, slope: f64, sheared: Plane, back: bool): void {
  const shift = max(0, <i32>ceil(slope * axes.length));
  for (let along = 0; along < axes.length; along++) {
    let place = (shift - <i32>Math.round(slope * along)) * axes.length + along;
    for (let across = 0; across < axes.breadth; across++, place += axes.length) {
      if (back) plane.set(axes.index(along, across), sheared.at(place));
      else sheared.set(place, plane.at(axes.index(along, across)));
    }
  }
}
