import { tally } from "../table/table.js";
import { isNumber } from "./numbers.js";
import { forEachRow, isBlank, newlineOf, tidy, type Row } from "./rows.js";

const DELIMITERS = [",", ";", "\t", "|", " "];

const SAMPLE = { lines: 200, characters: 2 ** 16, leastLines: 12, scoredCells: 50 };

/** Beside these, the share of even rows and the share of characters that are in numbers each count up to 1. */
const HEADER_WEIGHT = 0.3;
const SPACE_HANDICAP = 0.1;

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
  forEachRow(head, delimiter, (row) => {
    const length = row.cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    if (length > 0) rows.push({ ...row, cells: row.cells.slice(0, length).map(tidy) });
  });
  const body = rows.filter(({ cells }) => !cells[0].startsWith("#"));
  const lengths = [...tally((body.length > 0 ? body : rows).map(({ cells }) => cells.length))];
  const [width, count] = lengths.sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];

  const cells = body.flatMap((row) => row.cells.slice(0, SAMPLE.scoredCells));
  const numeric = cells.filter(isNumber).join("").length / Math.max(cells.join("").length, 1);
  const headed = body.find((row) => row.cells.length === width)?.cells.every((cell) => !isNumber(cell));
  const even = width > 1 ? count / rows.length + (headed ? HEADER_WEIGHT : 0) : 0;
  // Spaces also occur inside names and dates, so they must do clearly better.
  return { delimiter, rows, width, score: even + numeric - (delimiter === " " ? SPACE_HANDICAP : 0) };
}
