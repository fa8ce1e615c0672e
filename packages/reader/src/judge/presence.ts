// Whether a run is worth reporting at all, or is dirt or a word.
import { flawless } from "../recognise/decode.js";
import type { Recognition } from "../recognise/recogniser.js";
import type { Evidence } from "./judge.js";

const LEAST_PRESENCE = 0.35;
/** So many digits are not read into a word by chance. */
const MANY_DIGITS = 10;

const digitsSeen = ({ places }: Recognition): number =>
  places.filter(({ character }) => /\d/.test(character)).length;

/** A long row of numbers is hardly ever sure to hold nothing else, yet it must not be lost for that. */
const likeNumber = (recognition: Recognition): number =>
  digitsSeen(recognition) >= MANY_DIGITS ? 1 : recognition.number;

/** Roughly the chance that a run holds a number. Either network can vouch for it a little, but it takes both. */
export function presenceOf({ run, recognition }: Evidence): number {
  if (recognition.text === "") return 0;
  return run.score * (0.2 * (1 - run.word) + 0.8 * Math.sqrt(likeNumber(recognition)));
}

export const isPresent = (evidence: Evidence): boolean => presenceOf(evidence) >= LEAST_PRESENCE;

/** Ticks, crosses and stray strokes pass for one digit, so beside better writing a lone digit must also read well. */
export function standsOut({ run, recognition }: Evidence): boolean {
  const belief = run.score * likeNumber(recognition);
  if (digitsSeen(recognition) > 1) return belief >= 0.4 * LEAST_PRESENCE;
  return belief * recognition.number * flawless(recognition) >= LEAST_PRESENCE;
}
