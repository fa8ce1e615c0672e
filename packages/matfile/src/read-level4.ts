import { Allowance, bytesPerValue, readNumbers, truncated } from "@tenfold/datafiles/internal";
import type { NumericArray } from "@tenfold/tensor-core";
import { characters, dense, scattered } from "./arrays.js";
import { nameOf } from "./level5/elements.js";
import { COMPLEX, orRefused, type Field, type Value } from "./value.js";

const HEADER_BYTES = 20;
const PRECISIONS = ["float64", "float32", "int32", "int16", "uint16", "uint8"] as const;
const KINDS = ["dense", "text", "sparse"] as const;

interface Type {
  littleEndian: boolean;
  precision: (typeof PRECISIONS)[number];
  kind: (typeof KINDS)[number];
}

/** A variable opens with a number whose decimal digits give the byte order, a zero, the precision and the kind. */
function typeOf(bytes: Uint8Array): Type | undefined {
  if (bytes.length < 4) return undefined;
  const littleEndian = bytes[2] === 0 && bytes[3] === 0;
  const code = readNumbers(bytes, "uint32", 1, littleEndian)[0] - (littleEndian ? 0 : 1000);
  const [precision, kind] = [PRECISIONS[Math.floor(code / 10)], KINDS[code % 10]];
  return precision && kind && { littleEndian, precision, kind };
}

export function isLevel4(bytes: Uint8Array): boolean {
  return typeOf(bytes) !== undefined;
}

/** Reads what `save -v4` writes. */
export function readLevel4(file: Uint8Array): Field[] {
  const allowance = new Allowance();
  const fields: Field[] = [];
  for (let at = 0; at < file.length;) {
    if (at + HEADER_BYTES > file.length) throw truncated(at + HEADER_BYTES, file.length);
    const type = typeOf(file.subarray(at));
    if (!type) throw new RangeError(`it is damaged: no variable starts at byte ${at}`);
    const [, rows, columns, complex, nameLength] = readNumbers(
      file.subarray(at),
      "uint32",
      5,
      type.littleEndian,
    );
    if (nameLength === 0) throw new RangeError(`it is damaged: the variable at byte ${at} has no name`);
    const start = at + HEADER_BYTES + nameLength;
    const name = nameOf(file.subarray(at + HEADER_BYTES, start));
    at = start + rows * columns * bytesPerValue(type.precision) * (complex && type.kind !== "sparse" ? 2 : 1);
    if (at > file.length) throw truncated(at, file.length);

    const read = (): Value => {
      if (complex || (type.kind === "sparse" && columns === 4)) return COMPLEX;
      const shape = [rows, columns];
      const values = readNumbers(
        file.subarray(start),
        type.precision,
        allowance.take(shape),
        type.littleEndian,
      );
      if (type.kind === "sparse") return fromTriplets(values, rows, allowance);
      return type.kind === "text"
        ? characters(shape, new Uint8Array(values))
        : dense("float64", shape, values);
    };
    fields.push([name, orRefused(read)]);
  }
  return fields;
}

/** Three columns hold each entry's row, column and value, and a last row holds the shape. */
function fromTriplets(values: NumericArray, length: number, allowance: Allowance): Value {
  const shape = [values[length - 1], values[2 * length - 1]];
  allowance.take(shape);
  const column = (j: number): NumericArray => values.subarray(j * length, (j + 1) * length - 1);
  return scattered(
    "float64",
    shape,
    column(0).map((i) => i - 1),
    column(1).map((j) => j - 1),
    column(2),
  );
}
