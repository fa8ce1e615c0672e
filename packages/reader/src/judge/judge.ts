import type { Segment } from "../detect/segments.js";
import type { Doubt, Line } from "../line.js";
import { digitsOf, flawless } from "../recognise/decode.js";
import type { Recognition } from "../recognise/recogniser.js";
import { logit, maxBy, sigmoid, sum } from "../statistics.js";

/** All that the two networks say about a line. */
export interface Evidence {
  run: Segment;
  recognition: Recognition;
  /** The longer stretch at an end of the run, in heights, in which the recogniser read nothing. */
  unread: number;
  /** The chance that ink in line with the run, which was left out, belongs to the number. */
  missed: number;
}

/** A logistic regression of "was it right?" on `cluesOf`. */
export interface Calibration {
  weights: number[];
  bias: number;
}

export type Verdict = Omit<Line, "box">;

/** A line is accepted when it has at most one chance in ten of being wrong. Most have far less. */
export const ACCEPTED_FROM = 0.9;

/** In the alphabet's order. */
export const FLAWS: readonly Doubt[] = ["struck-out", "fading", "cut-off", "turned"];

export function cluesOf({ run, recognition, unread, missed }: Evidence): number[] {
  return [
    // Beyond these odds the beam's rounding, and not the network, sets the probability.
    logit(recognition.probability * flawless(recognition) * (1 - missed), 1e-4),
    Math.log(Math.max(0.02, run.score)),
    Math.log(Math.max(0.02, 1 - run.word)),
    Math.min(1.5, Math.max(0, unread - 0.6)),
  ];
}

export function judge(evidence: Evidence, { weights, bias }: Calibration): Verdict {
  const { text } = evidence.recognition;
  const clues = cluesOf(evidence);
  const confidence = text === "" ? 0 : sigmoid(bias + sum([...clues.keys()], (i) => weights[i] * clues[i]));
  const verdict = { text, digits: digitsOf(text), confidence, accepted: confidence >= ACCEPTED_FROM };
  return verdict.accepted ? verdict : { ...verdict, doubt: reasonFor(evidence.recognition) };
}

/** Whatever takes the largest share of the belief that the reading lacks. */
function reasonFor({ probability, number, misshapen, blank, flaws }: Recognition): Doubt {
  const reasons: [Doubt, number][] = [
    ["unclear", Math.max(0.05, number - misshapen - probability)],
    // A flaw explains why the digits are unclear too, so it counts double.
    ...FLAWS.map((flaw, i): [Doubt, number] => [flaw, 2 * flaws[i]]),
    ["wrong-format", misshapen],
    ["not-a-number", 1 - number - blank],
  ];
  return maxBy(reasons, ([, share]) => share)[0];
}

/** For what the networks cannot see. It is no better than an even chance. */
export const doubted = <Reading extends Verdict>(reading: Reading, doubt: Doubt): Reading => ({
  ...reading,
  confidence: Math.min(0.5, reading.confidence),
  accepted: false,
  doubt,
});
