import { bytesPerValue, readNumbers, truncated, type StoredType } from "@tenfold/datafiles/internal";
import type { NumericArray } from "@tenfold/tensor-core";

export const HEADER_BYTES = 128;
export const TAG_BYTES = 8;

export const ELEMENT = {
  int8: 1,
  int32: 5,
  uint32: 6,
  float64: 9,
  matrix: 14,
  compressed: 15,
  utf8: 16,
  utf16: 17,
  utf32: 18,
};

export const NUMBER_TYPES: Record<number, StoredType | undefined> = {
  1: "int8",
  2: "uint8",
  3: "int16",
  4: "uint16",
  5: "int32",
  6: "uint32",
  7: "float32",
  9: "float64",
  12: "int64",
  13: "uint64",
  16: "uint8",
  17: "uint16",
  18: "uint32",
};

export interface Element {
  type: number;
  bytes: Uint8Array;
}

const UTF8 = new TextDecoder();

/** Steps through a run of data elements: each is a type, a length and that many bytes, padded to 8. */
export class Elements {
  readonly #view: DataView;
  #at = 0;

  constructor(
    readonly bytes: Uint8Array,
    readonly littleEndian: boolean,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Where the next element starts. */
  get offset(): number {
    return this.#at;
  }

  get done(): boolean {
    return this.#at >= this.bytes.length;
  }

  get nextType(): number {
    this.#need(this.#at + TAG_BYTES);
    return this.#view.getUint32(this.#at, this.littleEndian) & 0xffff;
  }

  /** The length in the next element's tag, which may run past the bytes at hand. */
  get nextLength(): number {
    this.#need(this.#at + TAG_BYTES);
    return this.#view.getUint32(this.#at + 4, this.littleEndian);
  }

  next(): Element {
    const { nextType: type, nextLength } = this;
    const word = this.#view.getUint32(this.#at, this.littleEndian);
    // Up to four bytes may sit inside the tag, with their length in the upper half of its first word.
    const small = word >>> 16 !== 0;
    if (word >>> 16 > 4) throw new RangeError("it is damaged: an element has no valid tag");
    const start = this.#at + (small ? 4 : TAG_BYTES);
    const end = start + (small ? word >>> 16 : nextLength);
    this.#need(end);
    this.#at += small
      ? TAG_BYTES
      : TAG_BYTES + (type === ELEMENT.compressed ? nextLength : padded(nextLength));
    return { type, bytes: this.bytes.subarray(start, end) };
  }

  numbers({ type, bytes }: Element = this.next()): NumericArray {
    const stored = NUMBER_TYPES[type];
    if (!stored) throw new RangeError(`it is damaged: numbers were expected, not element type ${type}`);
    return readNumbers(bytes, stored, Math.floor(bytes.length / bytesPerValue(stored)), this.littleEndian);
  }

  text(): string {
    return nameOf(this.next().bytes);
  }

  #need(end: number): void {
    if (end > this.bytes.length) throw truncated(end, this.bytes.length);
  }
}

export function padded(length: number): number {
  return Math.ceil(length / 8) * 8;
}

/** A name, which ends at its first zero byte. */
export function nameOf(bytes: Uint8Array): string {
  return UTF8.decode(bytes).split("\0", 1)[0];
}
