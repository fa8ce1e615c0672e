/** The digit that one of the course's labels stands for. Octave counts from 1, so the course labels a zero 10. */
export function digitOf(label: number): number {
  if (!(Number.isInteger(label) && label >= 1 && label <= 10)) {
    throw new RangeError(`digitOf: the course's labels run from 1 to 10, but this is ${label}.`);
  }
  return label % 10;
}

/** The course's label for a digit. */
export function labelOf(digit: number): number {
  if (!(Number.isInteger(digit) && digit >= 0 && digit <= 9)) {
    throw new RangeError(`labelOf: digits run from 0 to 9, but this is ${digit}.`);
  }
  return digit === 0 ? 10 : digit;
}
