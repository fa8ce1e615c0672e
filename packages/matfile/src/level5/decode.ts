import { bytesPerValue, reasonOf, sizeOf } from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { array, type ArrayClass } from "../arrays.js";
import type { Value } from "../value.js";
import { ELEMENT, HEADER_BYTES, NUMBER_TYPES, type Elements } from "./elements.js";
import { isRealDense, type Header } from "./matrix.js";

/** mat-for-js builds nested arrays, which take seconds and gigabytes for a large variable. */
const MAX_VALUES = 16_384;

/**
 * Whether mat-for-js is right and quick for a variable. It misorders arrays of three or more dimensions, and
 * misreads big-endian files, sparse arrays and text.
 */
export function suitsMatForJs(header: Header, body: Elements): boolean {
  const { shape, dtype } = header;
  if (!body.littleEndian || !isRealDense(header) || shape.length !== 2 || dtype?.endsWith("int64"))
    return false;
  const stored = NUMBER_TYPES[body.nextType];
  const size = sizeOf(shape);
  // It does not check that the values fill the shape, and gives 64-bit integers as BigInts.
  const filled = stored && !stored.endsWith("int64") && body.nextLength === size * bytesPerValue(stored);
  return Boolean(filled) && body.nextType < ELEMENT.utf8 && size > 4 && size <= MAX_VALUES;
}

/** Gives mat-for-js a file of this one variable, and restores the shape and class, which it drops. */
export async function decodeWithMatForJs(
  fileHeader: Uint8Array,
  element: Uint8Array,
  header: Header,
): Promise<Value> {
  const { read } = await import("mat-for-js");
  const file = new Uint8Array(HEADER_BYTES + element.length);
  file.set(fileHeader);
  file.set(element, HEADER_BYTES);
  let rows: (number | number[])[];
  try {
    [rows] = Object.values(read(file.buffer).data) as (typeof rows)[];
  } catch (cause) {
    throw new Error(`it is damaged (${reasonOf(cause)})`, { cause });
  }

  return array(header.dtype as ArrayClass, new Tensor(Float64Array.from(rows.flat()), header.shape));
}
