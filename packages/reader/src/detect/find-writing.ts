import type { Box } from "../image/box.js";
import type { Page } from "../image/page.js";
import { placeOn } from "../image/strip.js";
import { Neighbourhood } from "../structure/neighbourhood.js";
import { likeness, sum } from "../statistics.js";
import type { Detector } from "./detector.js";
import { type Segment, segmentsOf } from "./segments.js";

export interface Detection {
  segments: Segment[];
  /** Whether more of the writing runs up or down the page than across it. */
  isSideways: boolean;
}

/** The region's shorter side at the first scale, in pixels. */
const FIRST_SIDE = 32;
/** The smallest writing that is read, 12 pixels high, is found from this scale on. No scale is over the next. */
const [FINE_ENOUGH, FINEST] = [0.85, 1.7];
/** More pixels than the first number are scanned only in search of small writing, and never more than the second. */
const [USUAL_PIXELS, MOST_PIXELS] = [1_200_000, 16_000_000];
/**
 * In the input's pixels. The search ends when the smallest clear writing has grown to the first height, as anything a
 * sixth of its size has then been seen. Past the usual pixels or the image's own, it ends when that writing is in
 * focus, at the second.
 */
const [OUTGROWN, IN_FOCUS] = [56, 15];
/** From further off than this, a block of lines can pass for one digit that fills the image. */
const FIELD_SCALE = 0.35;
/** A segment this likely is taken to be there, when choosing how closely to look. */
const CLEAR = 0.8;

/** Scans a region from afar and then an octave closer each time, and keeps the best view of each piece of writing. */
export function findWriting(detector: Detector, page: Page, region: Box): Detection {
  const area = region.width * region.height;
  const finest = Math.min(FINEST, Math.sqrt(MOST_PIXELS / area));
  let found: Segment[] = [];
  let sideways = 0;
  let scale = Math.min(FIRST_SIDE / Math.min(region.width, region.height), Math.sqrt(MOST_PIXELS / area));
  for (;;) {
    const scan = detector.scan(page, region, scale);
    const segments = segmentsOf(scan);
    found = found.concat(segments);
    const clear = segments.filter(({ score }) => score > CLEAR);
    sideways = Math.max(sideways, scan.sideways);
    if (scale >= 0.8 * finest || (scale >= FIELD_SCALE && clear.some((segment) => fills(segment, region))))
      break;
    const isLarge = 4 * scale ** 2 * area > USUAL_PIXELS;
    if (isLarge && scale >= FINE_ENOUGH) break;
    const isCostly = isLarge || scale >= FINE_ENOUGH;
    // A band of shadow passes for a giant 1, so it takes a longer segment to end the search early.
    const hasWriting = found.some(
      ({ score, width, height }) => score > CLEAR && (isCostly || width > 1.5 * height),
    );
    const isSmall = ({ score, height }: Segment): boolean =>
      score > CLEAR && height * scale <= (isCostly ? IN_FOCUS : OUTGROWN);
    if (hasWriting && !found.some(isSmall)) break;
    const isInFocus = clear.length > 0 && clear.every(({ height }) => height * scale > IN_FOCUS);
    scale = Math.min(2 * scale, isInFocus && scale < FINE_ENOUGH ? FINE_ENOUGH : finest, finest);
  }
  const segments = withoutRepeats(found);
  // Digits on their side pass for short segments, so only longer ones speak for an upright page.
  const across = sum(
    segments,
    ({ score, width, height }) => 0.3 * score * Math.max(0, width - 1.5 * height) * height,
  );
  return { segments, isSideways: sideways > across };
}

/** Whether the region is a field that is cropped to this line, with no room for another. */
const fills = ({ height }: Segment, region: Box): boolean => height > 0.55 * region.height;

/** Each piece of writing is seen at two or three scales. The view that is surest, sharpest and most complete stays. */
function withoutRepeats(segments: Segment[]): Segment[] {
  const merit = ({ score, focus, width, height }: Segment): number =>
    score * Math.sqrt(focus) * Math.max(1, width / height) ** 0.12;
  const kept = new Neighbourhood<Segment>();
  for (const segment of segments.toSorted((a, b) => merit(b) - merit(a))) {
    const over = kept.near(segment, 0).filter((other) => shareCovered(segment, other) > 0);
    // A view that agrees with those that are kept, but reaches further, may hold a digit that they missed.
    const agrees = segment.score > 0.5 && over.every((other) => likeness(other.height, segment.height) > 0.7);
    if (sum(over, (other) => shareCovered(segment, other)) < (agrees ? 0.85 : 0.5)) kept.add(segment);
  }
  return kept.all;
}

/** The share of the segment's length that lies over the other. */
function shareCovered(segment: Segment, other: Segment): number {
  const { along, below } = placeOn(other, segment);
  if (Math.abs(below) > 0.5 * Math.max(segment.height, other.height)) return 0;
  const reach = other.width / 2 + 0.15 * other.height;
  const overlap = Math.min(reach, along + segment.width / 2) - Math.max(-reach, along - segment.width / 2);
  return Math.max(0, overlap) / segment.width;
}
