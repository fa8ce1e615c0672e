import { type Shape, wholly } from "../line.js";
import { maxBy, mean, sum } from "../statistics.js";
import type { Hypothesis, Look } from "./beam-search.js";
import { withGaps } from "./gaps.js";

/** A reading, with the network's own probabilities, before calibration. */
export interface Decoded {
  /** "" where there is no number. */
  text: string;
  /** That the text's value is what was written. */
  probability: number;
  /** That the line holds a number and nothing else, that it holds one of another shape, and that it is blank. */
  number: number;
  misshapen: number;
  blank: number;
  /** Of each flaw, in the alphabet's order. */
  flaws: number[];
}

/** The odds that a field does not have the shape it is said to have. They keep a forced reading doubtful. */
const MISSHAPEN = 0.05;
/** A doubtful number is more use than none, so "not a number" wins only when it is far likelier. */
const NOT_A_NUMBER = 0.1;

/** The odds against a value that is in none of the usual formats. The network sees too few digits at once to know them. */
const UNUSUAL = 0.15;
const USUAL_FORMATS = [
  /-?\d*\.?\d+½?|½/, // Whole and decimal numbers
  /-?\d{1,3}(\.\d{2,3})+(\.\d\d?)?/, // Thousands and dotted dates
  /\d\d?\.\d\d?\.\d{2,4}/,
  /(\d{4}|\d\d?)(\/\d\d?)?\/(\d{4}|\d\d?)/, // Dates and fractions
  /(\(\d+\))?\d+(-\d+)*/, // Telephone numbers and codes
  /\d\d?(:\d\d)+/,
  /\([\d.]+\)/,
];
const USUAL = wholly(USUAL_FORMATS.map(({ source }) => source).join("|"));

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** What a confidence vouches for: all of a text but its gaps and a closing stroke, with a point or comma alike. */
export const valueOf = (text: string): string => text.replace(/ |[.,\-/]+$/g, "").replaceAll(",", ".");

export const flawless = ({ flaws }: Decoded): number =>
  flaws.reduce((chance, flaw) => chance * (1 - flaw), 1);

const hasFigure = (text: string): boolean => /[\d½]/.test(text);

/** The hypotheses that have one value, from all the looks. */
interface Candidate {
  readonly value: string;
  readonly isNumber: boolean;
  probability: number;
  /** Whether some spelling of it is a number of the right shape. If so, `best` is. */
  fits: boolean;
  best: Hypothesis;
  look: Look;
}

/** The reading that the looks, taken together, find likeliest. */
export function decode(looks: readonly Look[], shape: Shape = {}): Decoded {
  const candidates = candidatesOf(looks, shape);
  const notANumber = NOT_A_NUMBER ** (shape.digits === undefined && shape.pattern === undefined ? 1 : 3);
  const merit = ({ isNumber, fits, probability }: Candidate): number =>
    probability * (fits ? 1 : isNumber ? 1e-12 : notANumber);
  const share = (test: (candidate: Candidate) => boolean): number =>
    Math.min(
      1,
      sum(candidates, (other) => (test(other) ? other.probability : 0)),
    );
  const [number, misshapen] = [
    share((other) => other.isNumber),
    share((other) => other.isNumber && !other.fits),
  ];
  const chosen = maxBy(candidates, merit);
  // A number that cannot be made to fit is still shown.
  const { value, fits, probability, best, look } =
    !chosen.fits && misshapen > 0.5 ? maxBy(candidates, (other) => other.probability) : chosen;
  return {
    text: hasFigure(value) ? withGaps(best, look.gaps).replace(/\?+/g, " ").trim() : "",
    probability: fits ? Math.min(1, probability / (1 - (1 - MISSHAPEN) * misshapen)) : 0,
    number,
    misshapen,
    blank: share((other) => other.value === ""),
    flaws: looks[0].flaws.map((_, i) => mean(looks, ({ flaws }) => flaws[i])),
  };
}

function candidatesOf(looks: readonly Look[], { digits, pattern }: Shape): Candidate[] {
  const format = pattern === undefined ? undefined : wholly(pattern);
  const candidates = new Map<string, Candidate>();
  for (const look of looks) {
    for (const hypothesis of look.hypotheses) {
      const { text, probability } = hypothesis;
      const value = valueOf(text);
      const isNumber = hasFigure(value) && !value.includes("?");
      const fits =
        isNumber &&
        (digits === undefined || digitsOf(value).length === digits) &&
        (format?.test(text) ?? true);
      const candidate = candidates.get(value) ?? {
        value,
        isNumber,
        probability: 0,
        fits,
        best: hypothesis,
        look,
      };
      candidates.set(value, candidate);
      candidate.probability += probability / looks.length;
      if (fits === candidate.fits ? probability > candidate.best.probability : fits)
        Object.assign(candidate, { fits, best: hypothesis, look });
    }
  }
  const all = [...candidates.values()];
  if (format) return all;
  // Belief moves only among the numbers, and none is made or lost.
  const numbers = all.filter(({ isNumber }) => isNumber);
  const weighed = ({ value, probability }: Candidate): number =>
    probability * (USUAL.test(value) ? 1 : UNUSUAL);
  const gain = sum(numbers, ({ probability }) => probability) / sum(numbers, weighed);
  for (const number of numbers) number.probability = gain * weighed(number);
  return all;
}
