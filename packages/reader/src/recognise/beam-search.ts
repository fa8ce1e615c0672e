import { type Finding, putReals, takeFindings, withPasses } from "../passes.js";
import { ALPHABET, FIRST_FLAW, GAP } from "./alphabet.js";
import type { Shape } from "../line.js";

/** A text that the frames may spell, without its gaps. */
export interface Hypothesis {
  text: string;
  /** The frame at which each of its characters stands. */
  frames: number[];
  probability: number;
}

/** What the network saw in one look at a line. */
export interface Look {
  hypotheses: Hypothesis[];
  /** The probability of a gap at each frame. */
  gaps: number[];
  /** The probability of each flaw, anywhere in the line, in the alphabet's order. */
  flaws: number[];
}

const FIRST_STAND_IN = ALPHABET.indexOf("|");

/** The texts that are followed at a time, and how much less likely than the best one may be. */
const USUAL = [12, 1e-4];
/** A pattern is tested on finished texts, so many more are kept for it to choose from. */
const THOROUGH = [200, 1e-8];

/**
 * The likeliest texts, each with the sum over its CTC paths. `probabilities` holds a row of classes for each frame.
 * With `digits`, texts of that many digits are kept even when they are unlikely.
 */
export function beamSearch(probabilities: Float64Array, { digits = -1, pattern }: Shape = {}): Look {
  const gaps: number[] = [];
  const flaws = new Array<number>(ALPHABET.length - FIRST_FLAW).fill(0);
  for (let row = 0; row < probabilities.length; row += ALPHABET.length) {
    gaps.push(probabilities[row + GAP]);
    for (let i = 0; i < flaws.length; i++) flaws[i] += (1 - flaws[i]) * probabilities[row + FIRST_FLAW + i];
  }
  const beam = pattern === undefined ? USUAL : THOROUGH;
  const found = withPasses((passes) =>
    takeFindings(passes.beamSearch(putReals(withBestGuesses(probabilities)), digits, ...beam)),
  );
  return { hypotheses: found.map(toHypothesis), gaps, flaws };
}

/** A digit that is cut off or turned is still a digit, so those flaws' belief is shared among the other classes. */
function withBestGuesses(probabilities: Float64Array): Float64Array {
  const shared = probabilities.slice();
  for (let row = 0; row < shared.length; row += ALPHABET.length) {
    let rest = 0;
    for (let i = 0; i < FIRST_STAND_IN; i++) rest += shared[row + i];
    if (rest === 0) continue;
    for (let i = 0; i < ALPHABET.length; i++)
      shared[row + i] = i < FIRST_STAND_IN ? shared[row + i] / rest : 0;
  }
  return shared;
}

function toHypothesis({ measures, places }: Finding): Hypothesis {
  const frames: number[] = [];
  let text = "";
  for (let i = 0; i < places.length; i += 2) {
    text += ALPHABET[places[i]];
    frames.push(places[i + 1]);
  }
  return { text, frames, probability: measures[0] };
}
