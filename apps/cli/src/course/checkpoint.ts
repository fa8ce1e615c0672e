import { percent } from "../terminal/text.js";

interface Comparison {
  readonly what: string;
  readonly value: number | number[];
  readonly expected: number | number[] | null;
}

export interface Checkpoint {
  readonly id: string;
  readonly what: string;
  /** Null where the data or weights did not allow computing it. */
  readonly value: number | null;
  /** Null, and `ok` with it, where nobody knows the value for this data and these weights. */
  readonly expected: number | null;
  readonly ok: boolean | null;
  /** The range that passes, where it is wider than rounding error. */
  readonly accept?: readonly [number, number];
  /** Further values that must agree. */
  readonly also?: readonly Comparison[];
  /** The likely cause of a failure. */
  readonly cause?: string;
}

type Subject = Pick<Checkpoint, "id" | "what">;

const TOLERANCE = 1e-9;

export const agrees = (value: number, expected: number): boolean => Math.abs(value - expected) <= TOLERANCE;

/** A value that must match to 1e-9, as must those of `also`. `explain` is asked only after a failure. */
export function exactly(
  subject: Subject,
  value: number,
  expected: number | null,
  explain: () => string,
  also: readonly Comparison[] = [],
): Checkpoint {
  if (expected === null) return { ...subject, value, expected, ok: null, also };
  const wanted = [expected, ...also.flatMap((each) => each.expected ?? [])];
  const values = [value, ...also.flatMap((each) => each.value)];
  const ok = values.length === wanted.length && values.every((each, i) => agrees(each, wanted[i]));
  return { ...subject, value, expected, ok, also, cause: ok ? undefined : explain() };
}

export interface Range {
  readonly expected: number;
  readonly accept: readonly [number, number];
}

/** A value that must lie in a range. */
export function within(subject: Subject, value: number, range: Range | null, cause: string): Checkpoint {
  if (!range) return { ...subject, value, expected: null, ok: null };
  const ok = value >= range.accept[0] && value <= range.accept[1];
  return { ...subject, value, ...range, ok, cause: ok ? undefined : cause };
}

export function notRun(subject: Subject): Checkpoint {
  return { ...subject, value: null, expected: null, ok: null };
}

/** A checkpoint that a fault in the data or weights has failed. */
export function failed(
  subject: Subject,
  value: number | null,
  expected: number | null,
  cause: string,
): Checkpoint {
  return { ...subject, value, expected, ok: false, cause };
}

export function formatNumber(value: number | readonly number[]): string {
  if (typeof value !== "number") return value.map((each) => each.toFixed(6)).join(" ");
  return value !== 0 && Math.abs(value) < 1e-6 ? value.toExponential(1) : String(Number(value.toFixed(9)));
}

/** A checkpoint's value and what was expected of it, as the guide prints them. */
export function formatCheckpoint({ id, value, expected, accept }: Checkpoint): [string, string] {
  const format = id.endsWith("accuracy") ? percent : formatNumber;
  const got = value === null ? "not computed" : format(value);
  if (expected === null) return [got, ""];
  if (!accept) return [got, format(expected)];
  return [
    got,
    accept[0] === 0 ? `below ${accept[1]}` : `${percent(accept[0], 1)} to ${percent(accept[1], 1)}`,
  ];
}
