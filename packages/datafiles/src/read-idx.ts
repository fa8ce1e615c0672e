import { Tensor, type DType } from "@tenfold/tensor-core";
import { nameIn, reading, truncated, type Naming } from "./errors.js";
import { Allowance } from "./limits.js";
import { bytesPerValue, readNumbers } from "./numbers.js";
import { unpack, type Bytes } from "./unpack.js";

const TYPES: Record<number, DType | undefined> = {
  0x08: "uint8",
  0x09: "int8",
  0x0b: "int16",
  0x0c: "int32",
  0x0d: "float32",
  0x0e: "float64",
};

export function isIdx(bytes: Uint8Array): boolean {
  return bytes[0] === 0 && bytes[1] === 0 && bytes[2] in TYPES && bytes[3] > 0;
}

/** Reads an IDX file, such as MNIST's, with its values as stored. `name` opens each error. */
export function readIdx(input: Bytes, options?: Naming): Promise<Tensor> {
  const name = nameIn(options, "readIdx");
  return reading(name, async () => {
    const bytes = await unpack(input);
    if (bytes.length < 4) throw truncated(4, bytes.length);
    const type = TYPES[bytes[2]];
    if (!type || !isIdx(bytes)) throw new Error("it is not an IDX file");
    const start = 4 + 4 * bytes[3];
    if (start > bytes.length) throw truncated(start, bytes.length);
    const shape = [...readNumbers(bytes.subarray(4), "uint32", bytes[3], false)];
    const count = new Allowance().take(shape);
    const end = start + count * bytesPerValue(type);
    if (end > bytes.length) throw truncated(end, bytes.length);
    if (end < bytes.length) throw new Error(`it has ${bytes.length - end} more bytes than its header says`);
    return new Tensor(readNumbers(bytes.subarray(start), type, count, false), shape);
  });
}
