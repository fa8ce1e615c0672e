import type { Box } from "./image/box.js";

/** One line of writing, as read. */
export interface Line {
  /** The digits with the separators that were written: `. , - /` and a space between groups. */
  text: string;
  digits: string;
  /** The probability that the line is read rightly. */
  confidence: number;
  /** False for a line that a person should check. */
  accepted: boolean;
  box: Box;
}

/** What is known about a number before it is read. */
export interface Shape {
  /** How many digits each line has. */
  digits?: number;
}

const MOST_DIGITS = 100;

export function checkShape({ digits }: Shape, where: string): void {
  if (digits === undefined || (Number.isInteger(digits) && digits >= 1 && digits <= MOST_DIGITS)) return;
  throw new RangeError(
    `${where}: digits must be a whole number from 1 to ${MOST_DIGITS}, but is ${JSON.stringify(digits)}.`,
  );
}
