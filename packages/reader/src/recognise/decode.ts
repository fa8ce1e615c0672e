import { beamSearch, type Hypothesis } from "./beam-search.js";
import { withGaps } from "./gaps.js";

export interface Decoded {
  text: string;
  /** The network's own probability for the text's value, before calibration. */
  probability: number;
  /** The probability that the line holds a number, and nothing else. */
  writing: number;
}

/** The network's class probabilities for one look at a line, and the texts that they spell. */
export interface Look {
  probabilities: ArrayLike<number>;
  hypotheses: Hypothesis[];
}

/** The odds that a field does not have the shape it is said to have. They keep a forced reading doubtful. */
const MISSHAPEN = 0.05;
/** A doubtful number is more use than none, so "not a number" wins only when it is far likelier. */
const NOT_A_NUMBER = 0.1;

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** What a confidence vouches for: the digits, and the separators before and between them, a point or comma alike. */
export const valueOf = (text: string): string => text.replace(/ |[.,\-/]+$/g, "").replaceAll(",", ".");

export const toLook = (probabilities: ArrayLike<number>, digits?: number): Look => ({
  probabilities,
  hypotheses: beamSearch(probabilities, digits),
});

/** The reading that the looks, taken together, find likeliest. */
export function decode(looks: readonly Look[], digits?: number): Decoded {
  const values = new Map<string, { sum: number; best: Hypothesis; look: Look }>();
  let [writing, misshapen] = [0, 0];
  for (const look of looks) {
    for (const hypothesis of look.hypotheses) {
      const share = hypothesis.probability / looks.length;
      const value = valueOf(hypothesis.text);
      if (isNumber(value)) writing += share;
      if (isNumber(value) && !fits(value, digits)) misshapen += share;
      const entry = values.get(value) ?? { sum: 0, best: hypothesis, look };
      if (hypothesis.probability > entry.best.probability) Object.assign(entry, { best: hypothesis, look });
      entry.sum += share;
      values.set(value, entry);
    }
  }
  const merit = ([value, { sum }]: [string, { sum: number }]): number =>
    isNumber(value)
      ? fits(value, digits)
        ? sum
        : sum * 1e-12
      : sum * NOT_A_NUMBER ** (digits === undefined ? 1 : 3);
  const [value, { sum, best, look }] = [...values].reduce((a, b) => (merit(b) > merit(a) ? b : a));
  const text = /\d/.test(value) ? withGaps(best, look.probabilities).replace(/\?+/g, " ").trim() : "";
  const trusted = isNumber(value) && fits(value, digits);
  return {
    text,
    probability: trusted ? Math.min(1, sum / (1 - (1 - MISSHAPEN) * misshapen)) : 0,
    writing: Math.min(1, writing),
  };
}

const isNumber = (value: string): boolean => /\d/.test(value) && !value.includes("?");

const fits = (value: string, digits?: number): boolean =>
  digits === undefined || digitsOf(value).length === digits;
