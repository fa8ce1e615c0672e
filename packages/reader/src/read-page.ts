import { type Reading, readRows, suspected } from "./clutter.js";
import type { Box } from "./image/box.js";
import type { Plane } from "./image/plane.js";
import { cropRow } from "./layout/crop.js";
import type { Uncut } from "./layout/find-pages.js";
import { hasGroups } from "./layout/gaps.js";
import { marksOf, middleOf, type Row, typical } from "./layout/glyph.js";
import { boxOf, type Page } from "./layout/page.js";
import { doubtsPoints } from "./layout/points.js";
import { isVeiled } from "./layout/veils.js";
import type { Line } from "./line.js";
import type { Recognition } from "./recognise/index.js";
import { lineAt, reconcile } from "./rivals.js";

export type Recognise = (crop: Plane) => Recognition;

/** A cropped field that reads this well is what it seemed. Analysing it further costs time and gains nothing. */
const PLAUSIBLE = 0.15;

/** Reads rival analyses of an image until no doubt is left. A word comes back as a line without digits. */
export function readPages(rivals: Iterable<Page | Uncut>, recognise: Recognise): Line[] {
  let best: Line[] | undefined;
  for (const rival of rivals) {
    const lines = "line" in rival ? [readUncut(rival, recognise)] : readPage(rival, recognise, best);
    if ("line" in rival && rival.isPlain && lines[0].confidence >= PLAUSIBLE && !opensWithPoint(lines[0]))
      return lines;
    best = best ? reconcile(best, lines) : lines;
    const numbers = best.filter(({ digits }) => digits !== "");
    if (numbers.length > 0 && numbers.every(({ accepted }) => accepted)) break;
  }
  return best ?? [];
}

/** It may be a label's colon, which only an analysis of the marks can tell. */
const opensWithPoint = ({ text }: { text: string }): boolean => /^[.,]/.test(text);

function readUncut({ line, box }: Uncut, recognise: Recognise): Line {
  const reading = recognise(line);
  return toLine(opensWithPoint(reading) ? suspected(reading) : reading, box);
}

function readPage(page: Page, recognise: Recognise, earlier: readonly Line[] = []): Line[] {
  const read = (row: Row): Reading => {
    const known = lineAt(earlier, boxOf(page, marksOf(row)));
    if (known?.accepted) return { ...known, writing: 1, row };
    const reading = recognise(cropRow(page.ink, row, page.skew));
    // The network sees only a few digits at a time, and so can take wide spacing for a gap between groups.
    const isOneGroup = reading.confidence > 0 && !hasGroups(row, reading.digits.length);
    const text = isOneGroup ? reading.text.replaceAll(" ", "") : reading.text;
    const isSuspect = isVeiled(row, page) || doubtsPoints(text, row, page);
    return { ...(isSuspect ? suspected(reading) : reading), text, row };
  };
  return readRows(page, read)
    .sort((a, b) => typical(a.row, middleOf) - typical(b.row, middleOf))
    .map((reading) => toLine(reading, boxOf(page, marksOf(reading.row))));
}

function toLine({ text, digits, confidence, accepted }: Recognition, box: Box): Line {
  return { text, digits, confidence, accepted, box };
}
