export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs a reader whose errors are bare reasons ("it is truncated"), and makes each a sentence about `name`. */
export async function reading<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    throw new Error(`${name}: ${reasonOf(cause)}.`, { cause });
  }
}

export function truncated(needed: number, present: number): RangeError {
  return new RangeError(`it is truncated: ${needed} bytes were expected, but ${present} are there`);
}
