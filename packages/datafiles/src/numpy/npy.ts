import { Tensor, type NumericArray } from "@tenfold/tensor-core";
import { truncated } from "../errors.js";
import type { Allowance } from "../limits.js";
import { readNumbers, type StoredType } from "../numbers.js";
import { opening } from "../unpack.js";
import type { TextVariable, Variable } from "../variables.js";

export const NPY_SIGNATURE = "\x93NUMPY";

const NUMBER_KINDS: Record<string, string | undefined> = { f: "float", i: "int", u: "uint" };

const REFUSALS: Record<string, string | undefined> = {
  c: "it holds complex numbers",
  O: "it holds pickled Python objects, which are never run. Save it after `.astype(float)` or `.astype(str)`",
};

/** One array in NumPy's format: a signature, a version, a Python dictionary as text, and the values. */
export function parseNpy(name: string, bytes: Uint8Array, allowance: Allowance): Variable | TextVariable {
  if (!NPY_SIGNATURE.startsWith(opening(bytes, 6))) throw new Error("it is not a NumPy array");
  if (bytes.length < 12) throw truncated(12, bytes.length);
  const [lengthType, headerStart] = bytes[6] === 1 ? (["uint16", 10] as const) : (["uint32", 12] as const);
  const start = headerStart + readNumbers(bytes.subarray(8), lengthType, 1, true)[0];
  if (start > bytes.length) throw truncated(start, bytes.length);

  const header = new TextDecoder().decode(bytes.subarray(headerStart, Math.min(start, 65_536)));
  const descr = /["']descr["']: ?["']([<>|=]?)(\w)(\d*)/.exec(header);
  const order = /["']fortran_order["']: ?(True|False)/.exec(header);
  const lengths = /["']shape["']: ?\(([\d, L]*)\)/.exec(header);
  if (/["']descr["']: ?\[/.test(header))
    throw new Error("it is a record array. Save its fields as plain arrays");
  if (!descr || !order || !lengths) throw new Error("its header is damaged");

  const [, byteOrder, kind, digits] = descr;
  const size = Number(digits);
  const shape = (lengths[1].match(/\d+/g) ?? []).map(Number);
  const read = (type: StoredType, count: number): NumericArray =>
    readNumbers(bytes.subarray(start), type, count, byteOrder !== ">");

  if ((kind === "U" || kind === "S") && size > 0) {
    if (shape.filter((length) => length > 1).length > 1)
      throw new Error("it is a table of text. Save it as CSV");
    const codes = read(kind === "U" ? "uint32" : "uint8", allowance.take([...shape, size]));
    return {
      name,
      strings: Array.from({ length: codes.length / size }, (_, i) =>
        textOf(codes.subarray(i * size, (i + 1) * size)),
      ),
    };
  }
  const dtype = kind === "b" ? "bool" : `${NUMBER_KINDS[kind]}${8 * size}`;
  if (!/^(bool|float(16|32|64)|u?int(8|16|32|64))$/.test(dtype)) {
    throw new Error(REFUSALS[kind] ?? `its type, ${kind}${digits}, is not read`);
  }
  const count = allowance.take(shape);
  const data =
    dtype === "float16"
      ? fromHalves(read("uint16", count))
      : read(dtype === "bool" ? "uint8" : (dtype as StoredType), count);
  return {
    name,
    tensor: order[1] === "True" && count > 0 ? Tensor.fromColumnMajor(data, shape) : new Tensor(data, shape),
    dtype,
  };
}

function textOf(codes: NumericArray): string {
  const used = codes.subarray(0, [...codes].findLastIndex((code) => code !== 0) + 1);
  if (used.BYTES_PER_ELEMENT === 1) return new TextDecoder().decode(used);
  return Array.from(used, (code) => String.fromCodePoint(code)).join("");
}

function fromHalves(halves: NumericArray): Float32Array {
  const table = new Float32Array(2 ** 16).map((_, bits) => {
    const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
    if (exponent === 31) return fraction ? NaN : sign * Infinity;
    return sign * (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - 15);
  });
  const values = new Float32Array(halves.length);
  for (let i = 0; i < values.length; i++) values[i] = table[halves[i]];
  return values;
}
