import { readRows } from "./clutter.js";
import { type Box, holdsCentreOf } from "./image/box.js";
import type { Plane } from "./image/plane.js";
import { cropRow } from "./layout/crop.js";
import type { Uncut } from "./layout/find-pages.js";
import { marksOf, middleOf, typical } from "./layout/glyph.js";
import { boxOf, type Page } from "./layout/page.js";
import { sum } from "./layout/statistics.js";
import type { Line } from "./line.js";
import { ACCEPTED_FROM, type Recognition } from "./recognise/recogniser.js";

export type Recognise = (crop: Plane) => Recognition;

/** A reading likelier right than wrong. Less than that neither ends the search nor fills a blank page. */
const CREDIBLE = 0.5;

/** Reads rivals until one leaves no doubt, and gives the best one's lines. A word is a line without digits. */
export function readBestPage(rivals: Iterable<Page | Uncut>, recognise: Recognise): Line[] {
  let best: Line[] | undefined;
  for (const rival of rivals) {
    const lines = "line" in rival ? [toLine(recognise(rival.line), rival.box)] : readPage(rival, recognise);
    if ("line" in rival && rival.isPlain && lines[0].confidence >= CREDIBLE) return lines;
    best = best ? better(best, lines) : lines;
    const numbers = best.filter(({ digits }) => digits !== "");
    if (numbers.length > 0 && numbers.every(({ accepted }) => accepted)) break;
  }
  return best ?? [];
}

function readPage(page: Page, recognise: Recognise): Line[] {
  return readRows(page, (row) => ({ ...recognise(cropRow(page.ink, row, page.skew)), row }))
    .sort((a, b) => typical(a.row, middleOf) - typical(b.row, middleOf))
    .map((reading) => toLine(reading, boxOf(page, marksOf(reading.row))));
}

function toLine({ text, digits, confidence, accepted }: Recognition, box: Box): Line {
  return { text, digits, confidence, accepted, box };
}

/** The reading with more digits expected right. Where the other disagrees with a line, that line is less sure. */
function better(first: Line[], rival: Line[]): Line[] {
  const meritOf = (lines: Line[]): number =>
    sum(lines, ({ confidence, digits }) => confidence * digits.length);
  const surest = (lines: Line[]): number => Math.max(0, ...lines.map(({ confidence }) => confidence));
  const wins = meritOf(rival) > meritOf(first) && surest(rival) > Math.min(CREDIBLE, surest(first) || 1);
  const [best, other] = wins ? [rival, first] : [first, rival];
  return best.map((line) => {
    const twin = other.find(({ box }) => holdsCentreOf(box, line.box) && holdsCentreOf(line.box, box));
    if (!twin || twin.digits === line.digits) return line;
    const confidence = (line.confidence * (1 - twin.confidence)) / (1 - line.confidence * twin.confidence);
    return { ...line, confidence, accepted: confidence >= ACCEPTED_FROM };
  });
}
