import { commonest, SAMPLE_ROWS, sampleOf, type SampleRow } from "../cells/grid.js";
import { widthOf } from "../cells/header.js";
import { isNumber } from "../cells/numbers.js";
import { newlineOf } from "../text/lines.js";
import { gridOf } from "./rows.js";

const DELIMITERS = [",", ";", "\t", "|", " "];

const SAMPLE = { characters: 2 ** 16, leastLines: 12, scoredCells: 50 };

/** Beside these, the share of even rows and the share of characters that are in numbers each count up to 1. */
const HEADER_WEIGHT = 0.3;
const SPACE_HANDICAP = 0.1;

/**
 * Takes the delimiter that gives the most even rows and the most numbers. Papa Parse's own guess counts only
 * cells, and so splits `1,5;2,5;1` at its decimal commas.
 */
export function findDelimiter(head: string): string {
  const scores = DELIMITERS.map((delimiter, i) => {
    if (i > 0 && !head.includes(delimiter)) return -Infinity;
    // Spaces also occur inside names and dates, so they must do clearly better.
    return (
      scoreOf(sampleOf(gridOf(head, { delimiter, quotes: true })), delimiter) -
      (delimiter === " " ? SPACE_HANDICAP : 0)
    );
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** The first lines: fewer where they are long. */
export function headOf(text: string): string {
  const newline = newlineOf(text);
  let end = 0;
  for (let lines = 0; lines < SAMPLE.leastLines || (lines < SAMPLE_ROWS && end < SAMPLE.characters);) {
    const next = text.indexOf(newline, end);
    if (next < 0) return text;
    if (/[^\s,;]/.test(text.slice(end, next))) lines++;
    end = next + 1;
  }
  return text.slice(0, end);
}

function scoreOf(rows: SampleRow[], delimiter: string): number {
  const body = rows.filter(({ cells }) => !cells[0].startsWith("#"));
  const width = widthOf(rows);
  // Rows are even with their empty last cells or without them.
  const [size, sized] = commonest(body.map((row) => row.size));
  const filled = body.filter((row) => row.cells.length === width).length;
  const even = Math.max(
    width > 1 ? filled : 0,
    size > 1 && body.some((row) => row.cells.length > 1) ? sized : 0,
  );

  const cells = body.flatMap((row) => row.cells.slice(0, SAMPLE.scoredCells));
  const numeric = cells.filter(isNumber).join("").length / Math.max(cells.join("").length, 1);
  // Any row of a CSV with sentences in it is all words, when it is split at its spaces.
  const mayHead = delimiter !== " " || !body[0]?.cells.some((cell) => /[,;|\t]/.test(cell));
  const headed =
    mayHead && body.find((row) => row.cells.length >= width)?.cells.every((cell) => !isNumber(cell));
  // `25, Private, 40` is not split at its spaces.
  const loose = cells.filter((cell) => /[,;]$/.test(cell)).length / Math.max(cells.length, 1);
  return numeric - loose + (even > 0 ? even / rows.length + (headed ? HEADER_WEIGHT : 0) : 0);
}
