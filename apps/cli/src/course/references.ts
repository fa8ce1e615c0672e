import type { Tensor } from "@tenfold/tensor-core";
import bundled from "./bundled-reference.json";

/** What a set of 400-25-10 weights gives on the course's digits, by a calculation that is not Tenfold's. */
export interface Reference {
  readonly whose: string;
  /** Where the values are from. */
  readonly source: string;
  /** Σ θᵢ·sin(i) over `[Theta1(:); Theta2(:)]`, which a change to any weight or its place would alter. */
  readonly fingerprint: number;
  readonly accuracy: number;
  /** For λ = 0, 1 and 3. */
  readonly costs: readonly number[];
  readonly gradientNorms: readonly number[];
}

export const BUNDLED: Reference = {
  whose: "Tenfold's own weights",
  source: "an independent calculation in Octave",
  ...bundled,
};

const COURSE: Reference = {
  whose: "the course's own weights",
  source: "the course",
  fingerprint: 32.55926194637474,
  accuracy: 0.9752,
  costs: [0.287629165161319, 0.383769859090923, 0.576051246950133],
  gradientNorms: [0.018931547472482, 0.0129131286426215, 0.00376528352824102],
};

/** Octave's `[Theta1(:); Theta2(:)]`. */
export function unroll(thetas: readonly Tensor[]): Float64Array {
  return Float64Array.from(thetas.flatMap((theta) => Array.from(theta.transpose().data)));
}

export function referenceFor(thetas: readonly Tensor[]): Reference | undefined {
  const fingerprint = unroll(thetas).reduce((sum, weight, i) => sum + weight * Math.sin(i + 1), 0);
  return [COURSE, BUNDLED].find((known) => Math.abs(known.fingerprint - fingerprint) < 1e-11);
}
