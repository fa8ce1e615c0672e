import { digitsOf, valueOf } from "../../../../packages/reader/src/recognise/decode.js";

/** What was read in an image, beside what was written there. */
export interface Outcome {
  written: string[];
  hasSigns?: boolean;
  read: { text: string; confidence: number; accepted: boolean; doubt?: string }[];
}

function isRight({ written, read, hasSigns }: Outcome): boolean {
  const plain = hasSigns ? valueOf : digitsOf;
  return written.map(plain).join("|") === read.map(({ text }) => plain(text)).join("|");
}

/**
 * The images that hold a number, those of them that are right, and those whose lines were all accepted. Then the
 * answers: all images whose lines were all accepted, with a number or without, and the wrong ones among those.
 */
export function score(
  outcomes: readonly Outcome[],
): Record<"numbers" | "right" | "accepted" | "answers" | "wrong", number> {
  const hasNumber = ({ written }: Outcome): boolean => written.length > 0;
  const answers = outcomes.filter(({ read }) => read.length > 0 && read.every((line) => line.accepted));
  return {
    numbers: outcomes.filter(hasNumber).length,
    right: outcomes.filter((outcome) => hasNumber(outcome) && isRight(outcome)).length,
    accepted: answers.filter(hasNumber).length,
    answers: answers.length,
    wrong: answers.filter((outcome) => !isRight(outcome)).length,
  };
}

/** Each separator with the number of digits before it, so that a misread digit does not count against it. */
const separatorsOf = (text: string): string[] =>
  [...text.matchAll(/[.,\-/]|(?<=\d) (?=\d)/g)].map(
    (match) => digitsOf(text.slice(0, match.index)).length + match[0],
  );

/** The separators written, those of them read as the same character in the same place, and those read but never written. */
export function scoreSeparators(outcomes: readonly Outcome[]): {
  written: number;
  right: number;
  added: number;
} {
  const totals = { written: 0, right: 0, added: 0 };
  for (const outcome of outcomes) {
    const written = separatorsOf(outcome.written.join(" "));
    const read = separatorsOf(outcome.read.map(({ text }) => text).join(" "));
    totals.written += written.length;
    totals.right += written.filter((separator) => read.includes(separator)).length;
    totals.added += Math.max(0, read.length - written.length);
  }
  return totals;
}

/** For the one-line images with a confidence in [from, to): how many, their mean confidence and how many are right. */
export function scoreBand(
  outcomes: readonly Outcome[],
  from: number,
  to: number,
): { count: number; confidence: number; right: number } {
  const band = outcomes.filter(
    ({ read }) => read.length === 1 && read[0].confidence >= from && read[0].confidence < to,
  );
  const confidence = band.reduce((sum, { read }) => sum + read[0].confidence, 0) / band.length;
  return { count: band.length, confidence, right: band.filter(isRight).length };
}
