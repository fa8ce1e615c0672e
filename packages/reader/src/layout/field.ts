import { enclose } from "../image/box.js";
import { HEIGHT } from "../recognise/normalise.js";
import { digitHeight, marksOf, prominence, type Row, typical } from "./glyph.js";
import type { Page } from "./page.js";
import { maxBy, sum } from "./statistics.js";

/**
 * The writing of an image that may be cropped to one line already, and whether it surely is. Such a field is best
 * read as it stands: on patterned paper the network tells writing from background far better than a threshold.
 */
export function asField({ grey, rows, skew, isWhole }: Page): { row: Row; isSure: boolean } | undefined {
  const main = maxBy(rows, prominence);
  if (!main || !isWhole) return undefined;
  const { height } = enclose(marksOf(main));
  const isHairline = typical(main, ({ mark }) => mark.thickness) < grey.height / 60;
  if (height < 0.4 * grey.height || isHairline) return undefined;
  const isAlone = sum(rows, prominence) < 1.1 * prominence(main);
  const fills = height >= 0.55 * grey.height && digitHeight(main) >= 0.35 * grey.height;
  // Trimming an image no taller than the network's input would show it nothing more.
  const isSure = isAlone && (grey.height <= HEIGHT || (fills && Math.abs(skew) < 0.15));
  return { row: isAlone ? main : rows.flat(), isSure };
}
