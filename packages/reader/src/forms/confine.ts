import { type Box, holdsCentreOf } from "../image/box.js";
import { wipe } from "../layout/erase.js";
import { digitHeight, gapBetween, heightOf } from "../layout/glyph.js";
import { isLegible } from "../layout/legible.js";
import type { Mark } from "../layout/marks.js";
import { boxOf, type Page } from "../layout/page.js";

export interface Confined extends Page {
  /** Whether a number in the box runs on outside every field's box. */
  spills: boolean;
}

/** The page with only the writing that is centred in `box`, which is one of `boxes`. */
export function confine(page: Page, box: Box, boxes: readonly Box[]): Confined {
  const isIn = (outer: Box, mark: Mark): boolean => holdsCentreOf(outer, boxOf(page, [mark]));
  // A point or a comma may hang below the box, so all of a row that is in line with the box stays.
  const column = { ...page.region, x: box.x, width: box.width };
  let spills = false;
  const rows = page.rows.flatMap((row) => {
    const inside = row.filter(({ mark }) => isIn(box, mark));
    if (!isLegible(inside, page.ink) || digitHeight(inside) < 0.4 * digitHeight(row)) return [];
    const size = digitHeight(inside);
    spills ||= row.some(
      (glyph) =>
        heightOf(glyph) > 0.65 * size &&
        inside.some((other) => gapBetween(other, glyph) < size) &&
        !boxes.some((other) => isIn(other, glyph.mark)),
    );
    return [row.filter(({ mark }) => isIn(column, mark))];
  });
  // The stop or colon of a printed label beside the box would be read as a decimal point.
  const beside = page.marks.filter((mark) => !isIn(column, mark));
  return { ...page, rows, ink: wipe(page.ink, beside), spills };
}
