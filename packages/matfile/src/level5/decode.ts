import { sizeOf } from "@tenfold/datafiles";
import { Tensor } from "@tenfold/tensor-core";
import { array, type ArrayClass } from "../arrays.js";
import type { Value } from "../value.js";
import { HEADER_BYTES } from "./elements.js";
import { CLASS, type Header } from "./matrix.js";

/** mat-for-js builds nested arrays, at about 80 ns and 25 bytes a value. */
const MAX_VALUES = 16_384;

/**
 * Whether mat-for-js is right and quick for a variable. It misorders arrays of three or more dimensions, and
 * misreads big-endian files, sparse arrays and text.
 */
export function suitsMatForJs(header: Header, littleEndian: boolean, byteLength: number): boolean {
  const { shape, classId, complex, dtype } = header;
  const plain =
    littleEndian && dtype !== undefined && !complex && classId !== CLASS.sparse && shape.length === 2;
  const size = sizeOf(shape);
  return (
    plain &&
    !dtype.endsWith("int64") &&
    size > 0 &&
    size <= Math.min(MAX_VALUES, byteLength) &&
    byteLength < 16 * MAX_VALUES
  );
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
  const [rows] = Object.values(read(file.buffer).data) as (number | number[])[][];
  const values = rows.flat();
  if (values.some((value) => typeof value !== "number"))
    throw new RangeError("it has fewer values than its shape says");
  return array(header.dtype as ArrayClass, new Tensor(Float64Array.from(values), header.shape));
}
