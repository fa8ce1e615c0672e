import type { Box } from "../image/box.js";
import type { Plane } from "../image/plane.js";
import { type Finding, putPlane, takeFindings, withPasses } from "../passes.js";

/** What the image says for one polarity: dark on light, or light on dark. */
export interface Pen {
  light: boolean;
  /** How much of the image looks like strokes of this polarity. Only the ratio between the two means anything. */
  evidence: number;
  /** The width of the broadest strokes, and of most, in pixels. */
  width: number;
  usualWidth: number;
  /** Around its clear strokes. */
  box: Box;
  /** Whether the first mark in the box is small and low, as a point is. */
  startsLow: boolean;
  /** How many clear strokes each of some evenly spaced rows crosses. */
  crossed: number[];
}

/**
 * Measures strokes where rows of pixels cross them, likelier polarity first. The gaps between strokes look like
 * strokes of the other polarity, but are fewer and wider; the edge of a page or a shadow looks like neither.
 */
export function findPens(grey: Plane): Pen[] {
  const [dark, light] = withPasses((passes) => takeFindings(passes.findPens(putPlane(grey))));
  return [toPen(dark, false), toPen(light, true)].sort((a, b) => b.evidence - a.evidence);
}

function toPen({ measures, places: crossed }: Finding, light: boolean): Pen {
  const [evidence, width, usualWidth, x, y, across, down, startsLow] = measures;
  const box = { x, y, width: across, height: down };
  return { light, evidence, width, usualWidth, box, startsLow: startsLow > 0, crossed };
}
