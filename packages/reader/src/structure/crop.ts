import type { Segment } from "../detect/segments.js";
import type { Box } from "../image/box.js";
import { pointOn, stripOf, type Strip } from "../image/strip.js";

// In heights of the writing.
const MARGIN = 0.13;
const SIDE_MARGIN = 0.6;
/** A run is cropped level unless that would put an end this far out of line, or it leans by this many radians. */
const [OUT_OF_LINE, LEANING] = [0.12, 0.2];

/**
 * The part of the page that the recogniser is shown for a run. It stops at the page's edges, so that the network can
 * see when they cut the writing.
 */
export function cropOf(run: Segment, page: Box): Strip {
  const { x, y, width, height, angle } = run;
  const drift = (Math.abs(Math.sin(angle)) * width) / 2;
  const hasRoom = page.height > 1.5 * height;
  if (hasRoom && (drift > OUT_OF_LINE * height || Math.abs(angle) > LEANING)) {
    const reach = width / 2 + SIDE_MARGIN * height;
    const [start, end] = [
      Math.max(-reach, -x / Math.cos(angle)),
      Math.min(reach, (page.width - x) / Math.cos(angle)),
    ];
    return {
      ...pointOn(run, (start + end) / 2),
      width: Math.max(1, end - start),
      height: (1 + 2 * MARGIN) * height,
      angle,
    };
  }
  const [left, right] = span(x, width / 2 + SIDE_MARGIN * height, page.width, 0.4 * height);
  const [top, bottom] = span(y, (0.5 + MARGIN) * height + drift / 2, page.height, 0.08 * height);
  return stripOf({ x: left, y: top, width: right - left, height: bottom - top });
}

/** Whole pixels within `reach` of the middle, and on to an edge that is no more than `slack` further. */
function span(middle: number, reach: number, length: number, slack: number): [number, number] {
  const from = middle - reach < slack ? 0 : Math.min(length - 1, Math.round(middle - reach));
  const to = middle + reach > length - slack ? length : Math.round(middle + reach);
  return [from, Math.max(from + 1, to)];
}
