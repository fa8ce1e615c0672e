import type { Box } from "./image/box.js";

/** Why a reading is not accepted. */
export type Doubt =
  | "unclear"
  | "struck-out"
  | "fading"
  | "cut-off"
  | "turned"
  | "not-a-number"
  | "wrong-format"
  | "empty"
  | "outside-box"
  | "several-numbers";

/** One line of writing, as read. */
export interface Line {
  /** The digits with the signs that were written: `. , - / : ( ) ½` and a space between groups. */
  text: string;
  digits: string;
  /** The probability that the line is read rightly. */
  confidence: number;
  /** False for a line that a person should check. */
  accepted: boolean;
  /** The likeliest reason, when the line is not accepted. */
  doubt?: Doubt;
  box: Box;
}

/** What is known about a number before it is read. */
export interface Shape {
  /** How many digits each line has. */
  digits?: number;
  /** A regular expression that all of each line's text matches, once its spaces are taken out. */
  pattern?: string;
}

const MOST_DIGITS = 100;

export const wholly = (pattern: string): RegExp => new RegExp(`^(?:${new RegExp(pattern).source})$`);

export function checkShape({ digits, pattern }: Shape, where: string): void {
  if (digits !== undefined && !(Number.isInteger(digits) && digits >= 1 && digits <= MOST_DIGITS)) {
    throw new RangeError(
      `${where}: digits must be a whole number from 1 to ${MOST_DIGITS}, but is ${JSON.stringify(digits)}.`,
    );
  }
  if (pattern === undefined) return;
  if (typeof pattern !== "string" || pattern === "") {
    throw new TypeError(`${where}: pattern must be a regular expression in a string, such as "[0-9]{4}".`);
  }
  try {
    wholly(pattern);
  } catch (error) {
    throw new SyntaxError(`${where}: pattern cannot be used. ${(error as Error).message}.`, { cause: error });
  }
}
