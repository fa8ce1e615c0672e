import type { Segment } from "./detect/segments.js";
import type { Box } from "./image/box.js";
import type { Page } from "./image/page.js";
import type { LineImage } from "./image/plane.js";
import { placeOn, pointOn, stripOf, type Strip } from "./image/strip.js";
import type { Evidence } from "./judge/judge.js";
import { HEIGHT, WIDEST } from "./recognise/input.js";
import type { ReadOptions, Recogniser } from "./recognise/recogniser.js";
import { cropOf } from "./structure/crop.js";

/** A run, with the part of the page that shows it. */
export interface Piece {
  run: Segment;
  crop: Strip;
  image: LineImage;
}

/** A crop keeps up to this many rows, so that the recogniser's further views have detail to draw on. */
const MOST_ROWS = 2 * HEIGHT;

export function pieceOf(page: Page, run: Segment, crop = cropOf(run, page.bounds)): Piece {
  const scale = Math.min(1, MOST_ROWS / crop.height);
  const size = (length: number): number => Math.max(1, Math.round(length * scale));
  const image = page.view(crop, Math.min(2 * WIDEST, size(crop.width)), size(crop.height), run.light > 0.5);
  return { run, crop, image };
}

/** A box taken for one line, where the detector has found none. It is as likely as not to hold one. */
export function wholePiece(page: Page, box: Box): Piece {
  const crop = stripOf(box);
  return pieceOf(page, { ...crop, score: 0.5, word: 0, light: 0, focus: 0 }, crop);
}

export function readPiece(
  recogniser: Recogniser,
  { run, crop, image }: Piece,
  options: ReadOptions,
): Evidence {
  const recognition = recogniser.recognise([image], options);
  const read = recognition.places.map(
    ({ share }) => placeOn(run, pointOn(crop, (share - 0.5) * crop.width)).along,
  );
  const unread = run.width / 2 - Math.min(-(read[0] ?? 0), read.at(-1) ?? 0);
  return { run, recognition, unread: unread / run.height, missed: 0 };
}
