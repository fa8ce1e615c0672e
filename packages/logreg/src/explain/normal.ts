/** 95% of a normal distribution lies within this many standard deviations of its mean. */
export const Z_95 = 1.959963984540054;

/** Enough for float64, on either side of the change of method. */
const TERMS = 80;

/** The chance that a standard normal value lies further from 0 than z (Abramowitz and Stegun, 26.2.11 and 26.2.14). */
export function twoTails(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  let nested = x;
  if (x < 3) {
    for (let k = TERMS; k > 0; k--) nested = x + (nested * x * x) / (2 * k + 1);
    return 1 - 2 * density * nested;
  }
  for (let k = TERMS; k > 0; k--) nested = x + k / nested;
  return (2 * density) / nested;
}
