/** Entries in a chunk that is worth handing to another thread: for arithmetic, and for exponentials. */
export const LIGHT = 16_384;
export const HEAVY = 2048;

/** The rows of a chunk of about `entries` entries. */
export const rowsFor = (entries: number, A: { readonly columns: number }): number =>
  Math.ceil(entries / Math.max(1, A.columns));
