import {
  bytesPerValue,
  inflateChunks,
  readNumbers,
  truncated,
  type Allowance,
} from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { array, checkFilled, writerFor, type ArrayClass } from "../arrays.js";
import type { Value } from "../value.js";
import { NUMBER_TYPES, TAG_BYTES, type Elements } from "./elements.js";
import type { Header } from "./matrix.js";

/**
 * Reads a large compressed matrix while it is being unpacked. `preview` has just read `header`, and `length`
 * is the variable's unpacked size.
 */
export async function streamMatrix(
  compressed: Uint8Array,
  length: number,
  preview: Elements,
  header: Header,
  allowance: Allowance,
): Promise<Value> {
  const { shape } = header;
  const dtype = header.dtype as ArrayClass;
  const stored = NUMBER_TYPES[preview.nextType];
  if (!stored) throw new RangeError("it is damaged: its values are not numbers");
  const size = bytesPerValue(stored);
  checkFilled(shape, preview.nextLength / size);
  allowance.take(shape);
  const writer = writerFor(dtype, shape);
  const slab = new Uint8Array(Math.min(writer.slabColumns, shape[1]) * shape[0] * size);
  let skip = TAG_BYTES + preview.offset + TAG_BYTES;
  let left = preview.nextLength;
  let filled = 0;
  for await (const chunk of inflateChunks(compressed, "deflate", 2 ** 21, length)) {
    let at = Math.min(skip, chunk.length);
    skip -= at;
    while (at < chunk.length && left > 0) {
      const piece = chunk.subarray(at, at + Math.min(slab.length - filled, left));
      slab.set(piece, filled);
      [at, filled, left] = [at + piece.length, filled + piece.length, left - piece.length];
      if (filled < slab.length && left > 0) continue;
      writer.write(readNumbers(slab, stored, filled / size, preview.littleEndian));
      filled = 0;
    }
  }
  if (left > 0) throw truncated(length, length - left);
  return array(dtype, new Tensor(writer.target, shape));
}
