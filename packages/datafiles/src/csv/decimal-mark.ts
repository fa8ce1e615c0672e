import { isAmbiguous, spellingOf, type DecimalMark } from "./numbers.js";
import { forEachRow } from "./rows.js";

/** How many telling cells settle the matter. */
const ENOUGH = 200;

/**
 * The decimal mark that a file's numbers prove, from line `start` on, or else that its delimiter implies.
 * Undefined where `1,234` or `1.234` could be read either way.
 */
export function findDecimalMark(text: string, delimiter: string, start: number): DecimalMark | undefined {
  const votes = { ".": 0, ",": 0 };
  const doubted = { ".": new Set<number>(), ",": new Set<number>() };
  const whole = new Set<number>();
  forEachRow(text, delimiter, ({ cells, line }) => {
    if (line < start) return true;
    cells.forEach((cell, column) => {
      const spelling = /^\d+$/.test(cell) ? { digits: "" } : spellingOf(cell);
      if (!spelling) return;
      if ("proves" in spelling && spelling.proves) votes[spelling.proves]++;
      else if (isAmbiguous(spelling.digits)) doubted[spelling.digits.includes(",") ? "," : "."].add(column);
      else whole.add(column);
    });
    return votes["."] + votes[","] < ENOUGH;
  });
  if (votes["."] !== votes[","]) return votes["."] > votes[","] ? "." : ",";

  // Semicolons go with decimal commas. There, 1.234 in a column with 987 may well be a thousand.
  const mixed = (mark: DecimalMark): boolean => [...doubted[mark]].some((column) => whole.has(column));
  if (doubted[","].size > 0) return delimiter === ";" && doubted["."].size === 0 ? "," : undefined;
  return delimiter === ";" && mixed(".") ? undefined : ".";
}
