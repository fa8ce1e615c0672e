import { formatShape } from "@tenfold/tensor-core";

/** The largest file, before or after unpacking. */
export const MAX_BYTES = 2 ** 31 - 1;

/** The most numbers in one file or one encoded table: 2 GiB as float64. */
export const MAX_VALUES = 2 ** 28;

/** The most rows or columns of a sparse matrix. Each costs memory, however few values a file holds. */
export const MAX_SPARSE_SIDE = 2 ** 26;

export const PAST_MAX_BYTES = "it unpacks to more than the limit of 2 GiB";

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** Counts a file's arrays against the limit before any is allocated, since a header may claim anything. */
export class Allowance {
  #left = MAX_VALUES;
  #bytesLeft = MAX_BYTES;

  /** Throws if unpacking `length` more bytes would pass the limit. */
  unpack(length: number): void {
    if (length > this.#bytesLeft) throw new RangeError(PAST_MAX_BYTES);
    this.#bytesLeft -= length;
  }

  /** The number of values in `shape`. Throws if they would pass the limit. */
  take(shape: readonly number[]): number {
    if (!shape.every((length) => Number.isSafeInteger(length) && length >= 0)) {
      throw new RangeError(`its shape, ${formatShape(shape)}, is damaged`);
    }
    const size = sizeOf(shape);
    if (!(size <= this.#left)) {
      const limit = MAX_VALUES.toLocaleString("en");
      throw new RangeError(`${formatShape(shape)} values would pass the limit of ${limit} in one file`);
    }
    this.#left -= size;
    return size;
  }
}
