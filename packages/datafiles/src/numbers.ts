import { ARRAY_TYPES, type DType, type NumericArray } from "@tenfold/tensor-core";
import { truncated } from "./errors.js";

/** The element types that files hold. Those that a tensor lacks are read as float64. */
export type StoredType = DType | "int64" | "uint64";

const STORED_TYPES = { ...ARRAY_TYPES, int64: BigInt64Array, uint64: BigUint64Array };

export function bytesPerValue(type: StoredType): number {
  return STORED_TYPES[type].BYTES_PER_ELEMENT;
}

/** The first `count` numbers in `bytes`: a view where the alignment and byte order allow, or else a copy. */
export function readNumbers(
  bytes: Uint8Array,
  type: StoredType,
  count: number,
  littleEndian: boolean,
): NumericArray {
  const width = bytesPerValue(type);
  if (count * width > bytes.length) throw truncated(count * width, bytes.length);
  let own = bytes.subarray(0, count * width);
  if (!littleEndian && width > 1) own = swapped(own, width);
  else if (own.byteOffset % width !== 0) own = own.slice();
  const values = new STORED_TYPES[type](own.buffer as ArrayBuffer, own.byteOffset, count);
  return values instanceof BigInt64Array || values instanceof BigUint64Array ? exactly(values) : values;
}

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  const copy = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) copy[i] = bytes[i ^ (width - 1)];
  return copy;
}

function exactly(values: BigInt64Array | BigUint64Array): Float64Array {
  // Reading halves is many times faster than making a BigInt of each value.
  const low = new Uint32Array(values.buffer, values.byteOffset, values.length * 2);
  const high = values instanceof BigInt64Array ? new Int32Array(low.buffer, low.byteOffset, low.length) : low;
  const numbers = new Float64Array(values.length);
  for (let i = 0; i < numbers.length; i++) {
    numbers[i] = high[2 * i + 1] * 2 ** 32 + low[2 * i];
    if (Math.abs(numbers[i]) > Number.MAX_SAFE_INTEGER && BigInt(numbers[i]) !== values[i]) {
      throw new RangeError(`it holds ${values[i]}, which float64 cannot hold exactly`);
    }
  }
  return numbers;
}
