import { enclose } from "../image/box.js";
import { digitHeight, heightOf, marksOf, prominence, type Row, typical } from "./glyph.js";
import type { Page } from "./page.js";
import { maxBy } from "./statistics.js";

/**
 * The one row of an image that is already cropped to it, if it is. Such a field is best read as it stands:
 * on patterned paper the network tells writing from background far better than a threshold does.
 */
export function fieldRow({ grey, rows, skew, isWhole }: Page): Row | undefined {
  const main = maxBy(rows, prominence);
  if (!main || !isWhole || Math.abs(skew) > 0.15) return undefined;
  const box = enclose(marksOf(main));
  const size = digitHeight(main);
  const fills = box.height >= 0.55 * grey.height && size >= 0.35 * grey.height;
  const isHairline = typical(main, ({ mark }) => mark.thickness) < grey.height / 50;
  const isRival = (row: Row): boolean =>
    row !== main &&
    prominence(row) > 0.2 * prominence(main) &&
    row.some((glyph) => heightOf(glyph) > 0.5 * size);
  return fills && !isHairline && !rows.some(isRival) ? main : undefined;
}
