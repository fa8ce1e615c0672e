import { toTensor, type FloatArray } from "@tenfold/tensor-core";
import { softmax } from "@tenfold/tensor-core/internal";
import { type Finding, putReals, takeFindings, takeReals, withPasses } from "../passes.js";
import { ALPHABET } from "./alphabet.js";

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
}

/**
 * The likeliest texts, each with the sum over its CTC paths. `scores` holds a row of classes for each frame. With
 * `digits`, texts of that many digits are kept even when they are unlikely.
 */
export function beamSearch(scores: FloatArray | number[], digits = -1): Look {
  const Z = toTensor(scores).reshape([scores.length / ALPHABET.length, ALPHABET.length]);
  return withPasses((passes) => {
    const probabilities = putReals(softmax(Z));
    const hypotheses = takeFindings(passes.beamSearch(probabilities, digits)).map(toHypothesis);
    return { hypotheses, gaps: takeReals(passes.gapsIn(probabilities)) };
  });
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
