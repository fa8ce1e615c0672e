/** The caller must say which column or variable is the label. */
export class UnclearLabelError extends Error {}

/** An option other than the label does not suit the data, as when it names a column that is not there. */
export class OptionError extends Error {}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Readers throw bare reasons ("it is truncated"). This makes one a sentence about the file called `name`. */
export function explained(name: string, cause: unknown): Error {
  const place = cause instanceof Error && "place" in cause ? `, ${cause.place}` : "";
  const Kind = cause instanceof UnclearLabelError ? UnclearLabelError : Error;
  return new Kind(`${name}${place}: ${reasonOf(cause)}.`, { cause });
}

/** `{ name }`, as every reader takes it, or the name alone. */
export type Naming = { name?: string } | string;

export function nameIn(options: Naming | undefined, otherwise: string): string {
  return (typeof options === "string" ? options : options?.name) ?? otherwise;
}

export function reading<T>(name: string, read: () => Promise<T>): Promise<T> {
  return read().catch((cause) => Promise.reject(explained(name, cause)));
}

export function truncated(needed: number, present: number): RangeError {
  return new RangeError(`it is truncated: ${needed} bytes were expected, but ${present} are there`);
}

/** For what a library throws on a file that it cannot read. */
export function damaged(cause: unknown): Error {
  return new Error(`it is truncated or damaged (${reasonOf(cause)})`, { cause });
}

/** A fault on one line of a text. */
export function atLine(line: number, reason: string): Error {
  return Object.assign(new Error(reason), { place: `line ${line}` });
}
