import { isNumber } from "./numbers.js";
import { forEachRow, isBlank, newlineOf, tidy, type Row } from "./rows.js";

const DELIMITERS = [",", ";", "\t", "|", " "];

const SAMPLE = { lines: 200, characters: 2 ** 16, leastLines: 12, scoredCells: 50 };

export interface Sample {
  delimiter: string;
  /** The first rows, tidied, and without blank cells at their ends. */
  rows: Row[];
  /** The commonest length of a row. */
  width: number;
}

/**
 * Takes the delimiter that gives the most even rows and the most numbers. Papa Parse's own guess counts only
 * cells, and so splits `1,5;2,5;1` at its decimal commas.
 */
export function sampleRows(text: string): Sample {
  const head = headOf(text);
  let best = sampleWith(head, DELIMITERS[0]);
  for (const delimiter of DELIMITERS.slice(1).filter((candidate) => head.includes(candidate))) {
    const sample = sampleWith(head, delimiter);
    if (sample.score > best.score) best = sample;
  }
  return best;
}

function headOf(text: string): string {
  const newline = newlineOf(text);
  let end = 0;
  for (let lines = 0; lines < SAMPLE.leastLines || (lines < SAMPLE.lines && end < SAMPLE.characters);) {
    const next = text.indexOf(newline, end);
    if (next < 0) return text;
    if (/[^\s,;]/.test(text.slice(end, next))) lines++;
    end = next + 1;
  }
  return text.slice(0, end);
}

function sampleWith(head: string, delimiter: string): Sample & { score: number } {
  const rows: Row[] = [];
  const counts = new Map<number, number>();
  let [width, cells, numbers] = [0, 0, 0];
  forEachRow(head, delimiter, (row) => {
    const length = row.cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    rows.push({ ...row, cells: row.cells.slice(0, length).map(tidy) });
    if (row.cells[0].startsWith("#") && rows.length <= SAMPLE.lines) return;
    counts.set(length, (counts.get(length) ?? 0) + 1);
    const lead = (counts.get(length) as number) - (counts.get(width) ?? 0);
    if (lead > 0 || (lead === 0 && length > width)) width = length;
    const scored = row.cells.slice(0, SAMPLE.scoredCells).filter((cell) => !isBlank(cell));
    cells += scored.length;
    numbers += scored.filter(isNumber).length;
  });
  const evenness = (counts.get(width) ?? 0) / Math.max(rows.length, 1);
  const score = width > 1 ? evenness + numbers / cells : numbers / Math.max(cells, 1);
  return { delimiter, rows, width: width || (rows[0]?.cells.length ?? 0), score };
}
