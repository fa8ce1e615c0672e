import type { ColumnScaling, ColumnStatistics } from "@tenfold/tensor-core";

/** A typical value of p·(1 − p), the loss's curvature, averaged over the rows and classes of a fitted model. */
export const TYPICAL_CURVATURE = 0.005;

/** Data with more nonzeros than this gains nothing from skipping zeros, so it may as well be centred. */
const DENSE = 0.55;

/** In wide data, columns up to this many times the common scale take it too: any other one upsets that evenness. */
const ALIKE = 3;

/**
 * Centres and scales the columns, so that float32 holds them well and J is about equally curved along each.
 * The penalty is rescaled to match (see `penalties`), so the optimum is that of the raw columns.
 */
export function chooseScaling(
  statistics: ColumnStatistics,
  rows: number,
  lambdaOverM: number,
): ColumnScaling {
  const { mean, deviation, density } = statistics;
  const dense = density.reduce((sum, share) => sum + share, 0) > DENSE * density.length;
  // Beyond as many columns as there are rows, only the penalty curves J, and one common scale keeps that even.
  const spanning =
    deviation.length > rows && lambdaOverM > 0 ? deviation.slice().sort()[deviation.length - rows] : 0;
  const floor = Math.max(spanning, Math.sqrt(lambdaOverM / TYPICAL_CURVATURE));
  return {
    shift: mean.map((centre, j) => (dense || Math.abs(centre) > 2 * deviation[j] ? centre : 0)),
    // A constant column only repeats the intercept, so it gets no weight.
    scale: deviation.map((spread) =>
      spread === 0 ? 0 : 1 / Math.max(spanning > 0 ? spread / ALIKE : spread, floor),
    ),
  };
}

export function noScaling(columns: number): ColumnScaling {
  return { shift: new Float64Array(columns), scale: new Float64Array(columns).fill(1) };
}

/** The penalty on each entry of a row of θ: a scaled weight v stands for the raw weight v·scale. */
export function penalties({ scale }: ColumnScaling, lambdaOverM: number): Float64Array {
  const result = new Float64Array(scale.length + 1);
  result.set(
    scale.map((factor) => lambdaOverM * factor * factor),
    1,
  );
  return result;
}

/** Rows of θ for scaled columns, as rows for raw ones. */
export function toRaw(theta: Float64Array, { shift, scale }: ColumnScaling): Float64Array {
  const raw = theta.slice();
  for (let row = 0; row < raw.length; row += scale.length + 1) {
    for (let j = 0; j < scale.length; j++) raw[row] -= shift[j] * (raw[row + 1 + j] *= scale[j]);
  }
  return raw;
}

/** The inverse of `toRaw`. */
export function toScaled(raw: Float64Array, { shift, scale }: ColumnScaling): Float64Array {
  const theta = raw.slice();
  for (let row = 0; row < raw.length; row += scale.length + 1) {
    for (let j = 0; j < scale.length; j++) {
      theta[row] += shift[j] * raw[row + 1 + j];
      theta[row + 1 + j] = scale[j] === 0 ? 0 : raw[row + 1 + j] / scale[j];
    }
  }
  return theta;
}
