import { dropClutter, type Reading } from "./clutter.js";
import type { Plane } from "./image/plane.js";
import { cropRow } from "./layout/crop.js";
import { fieldRow } from "./layout/field.js";
import { marksOf, middleOf, typical } from "./layout/glyph.js";
import { boxOf, type Page } from "./layout/page.js";
import { sum } from "./layout/statistics.js";
import type { Line } from "./line.js";
import type { Recognition } from "./recognise/index.js";

export type Recognise = (crop: Plane) => Recognition;

/** Reads each view of an image, and gives the lines of the best, top to bottom. A word is a line without digits. */
export function readBestPage(pages: Iterable<Page>, recognise: Recognise): Line[] {
  let [best, highest] = [[] as Line[], -1];
  for (const page of pages) {
    const lines = readPage(page, recognise);
    const merit = sum(lines, ({ confidence, digits }) => confidence * digits.length);
    if (merit > highest) [best, highest] = [lines, merit];
  }
  return best;
}

function readPage(page: Page, recognise: Recognise): Line[] {
  const field = fieldRow(page);
  const readings: Reading[] = field
    ? [{ ...recognise(page.grey), row: field }]
    : page.rows.map((row) => ({ ...recognise(cropRow(page.writing, row, page.skew)), row }));
  return dropClutter(page, readings)
    .sort((a, b) => typical(a.row, middleOf) - typical(b.row, middleOf))
    .map(({ text, digits, confidence, accepted, row }) => {
      return { text, digits, confidence, accepted, box: boxOf(page, marksOf(row)) };
    });
}
