import { tidy, type Grid } from "./grid.js";
import { isAmbiguous, spellingOf, type DecimalMark } from "./numbers.js";

/** How many telling cells settle the matter. */
const ENOUGH = 200;

/**
 * The decimal mark that a grid's numbers prove, outside the columns of `lists`, or else that its delimiter implies.
 * Undefined where `1,234` or `1.234` could be read either way.
 */
export function findDecimalMark(grid: Grid, lists: Set<number>): { mark?: DecimalMark; proved?: boolean } {
  const votes = { ".": 0, ",": 0 };
  const doubted = { ".": new Set<number>(), ",": new Set<number>() };
  const whole = new Set<number>();
  grid.forEachRow(({ cells }) => {
    cells.forEach((cell, column) => {
      if (typeof cell === "number" || lists.has(column)) return;
      const spelling = /^\d+$/.test(cell) ? { digits: "" } : spellingOf(tidy(cell));
      if (!spelling) return;
      if ("proves" in spelling && spelling.proves) votes[spelling.proves]++;
      else if (isAmbiguous(spelling.digits)) doubted[spelling.digits.includes(",") ? "," : "."].add(column);
      else whole.add(column);
    });
    return votes["."] + votes[","] < ENOUGH;
  });
  if (votes["."] !== votes[","]) return { mark: votes["."] > votes[","] ? "." : ",", proved: true };

  // Commas between cells go with decimal points, and semicolons with decimal commas.
  const { delimiter } = grid;
  if (doubted[","].size > 0) {
    if (doubted["."].size > 0) return {};
    return { mark: delimiter === ";" ? "," : delimiter === "," ? "." : undefined };
  }
  // There, 1.234 in a column with 987 may well be a thousand.
  return delimiter === ";" && [...doubted["."]].some((column) => whole.has(column)) ? {} : { mark: "." };
}
