import { sum } from "../layout/statistics.js";
import type { Hypothesis, Look } from "./beam-search.js";
import { withGaps } from "./gaps.js";

export interface Decoded {
  text: string;
  /** The network's own probability for the text's value, before calibration. */
  probability: number;
  /** The probability that the line holds a number, and nothing else. */
  writing: number;
}

/** The odds that a field does not have the shape it is said to have. They keep a forced reading doubtful. */
const MISSHAPEN = 0.05;
/** A doubtful number is more use than none, so "not a number" wins only when it is far likelier. */
const NOT_A_NUMBER = 0.1;

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** What a confidence vouches for: the digits, and the separators before and between them, a point or comma alike. */
export const valueOf = (text: string): string => text.replace(/ |[.,\-/]+$/g, "").replaceAll(",", ".");

/** The hypotheses that have one value, from all the looks. */
interface Candidate {
  readonly value: string;
  readonly isNumber: boolean;
  /** Whether it is a number of the right length. */
  readonly fits: boolean;
  probability: number;
  best: Hypothesis;
  look: Look;
}

/** The reading that the looks, taken together, find likeliest. */
export function decode(looks: readonly Look[], digits?: number): Decoded {
  const candidates = candidatesOf(looks, digits);
  const notANumber = NOT_A_NUMBER ** (digits === undefined ? 1 : 3);
  const merit = ({ isNumber, fits, probability }: Candidate): number =>
    probability * (fits ? 1 : isNumber ? 1e-12 : notANumber);
  const { value, fits, probability, best, look } = candidates.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  const writing = sum(candidates, (other) => (other.isNumber ? other.probability : 0));
  const misshapen = sum(candidates, (other) => (other.isNumber && !other.fits ? other.probability : 0));
  return {
    text: /\d/.test(value) ? withGaps(best, look.gaps).replace(/\?+/g, " ").trim() : "",
    probability: fits ? Math.min(1, probability / (1 - (1 - MISSHAPEN) * misshapen)) : 0,
    writing: Math.min(1, writing),
  };
}

function candidatesOf(looks: readonly Look[], digits?: number): Candidate[] {
  const candidates = new Map<string, Candidate>();
  const add = (look: Look, hypothesis: Hypothesis): void => {
    const value = valueOf(hypothesis.text);
    const candidate = candidates.get(value) ?? candidateFor(value, look, hypothesis, digits);
    candidates.set(value, candidate);
    candidate.probability += hypothesis.probability / looks.length;
    if (hypothesis.probability <= candidate.best.probability) return;
    candidate.best = hypothesis;
    candidate.look = look;
  };
  looks.forEach((look) => look.hypotheses.forEach((hypothesis) => add(look, hypothesis)));
  return [...candidates.values()];
}

function candidateFor(value: string, look: Look, best: Hypothesis, digits?: number): Candidate {
  const isNumber = /\d/.test(value) && !value.includes("?");
  const fits = isNumber && (digits === undefined || digitsOf(value).length === digits);
  return { value, isNumber, fits, probability: 0, best, look };
}
