import { createPlane, type Plane } from "../image/plane.js";
import { quantile } from "./statistics.js";

// In digit heights.
const USUAL_GAP = 0.45;
const WIDEST_GAP = 1.5;
const NARROWEST_GAP = 0.1;

/**
 * Narrows the wide gaps in a strip of ink, in proportion, so that those between groups stay the widest. Gaps are
 * found in the pixels and not between the marks: a digit that was mistaken for a rule must not be cut out.
 */
export function closeGaps(strip: Plane, faintest: number, size: number): Plane {
  const { data, width, height } = strip;
  const gaps = findGaps(strip, faintest).filter(({ from, to }) => to - from > NARROWEST_GAP * size);
  const usual = quantile(gaps, 0.49, ({ from, to }) => to - from);
  const shrink = gaps.length > 1 ? Math.min(1, (USUAL_GAP * size) / usual) : 1;
  const isKept = new Uint8Array(width).fill(1);
  for (const { from, to } of gaps) {
    const side = Math.ceil(Math.min(shrink * (to - from), WIDEST_GAP * size) / 2);
    isKept.fill(0, from + side, to - side);
  }
  const closed = createPlane(isKept.filter(Boolean).length, height);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (isKept[x]) closed.data[out++] = data[y * width + x];
  }
  return closed;
}

/** The runs of columns, between the first ink and the last, that hold no more ink than a ruled line gives. */
function findGaps({ data, width, height }: Plane, faintest: number): { from: number; to: number }[] {
  const inked = new Uint32Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (data[y * width + x] >= faintest) inked[x]++;
  }
  const ruling = 1.3 * inked.toSorted()[Math.floor(0.15 * width)];
  const gaps = [];
  for (let x = 0, last = -1; x < width; x++) {
    if (inked[x] <= ruling) continue;
    if (last >= 0 && x > last + 1) gaps.push({ from: last + 1, to: x });
    last = x;
  }
  return gaps;
}
