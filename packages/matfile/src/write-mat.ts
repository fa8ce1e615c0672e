import { toTensor, type TensorLike } from "@tenfold/tensor-core";
import { MAX_BYTES } from "@tenfold/datafiles/internal";
import { ELEMENT, HEADER_BYTES, padded } from "./level5/elements.js";
import { CLASS } from "./level5/matrix.js";

/** Numbers are saved as doubles, a vector as a column, and a list of strings as a column of cells. */
export type Writable = TensorLike | string | readonly string[];

/** Bytes in pieces, so that a large array is copied into place only once. */
type Parts = ArrayBufferView[];

const VARIABLE_NAME = /^[A-Za-z]\w{0,62}$/;
const UTF8 = new TextEncoder();

/** A level-5 file, as `save -v6` writes it, which MATLAB, Octave and SciPy load. */
export function writeMat(variables: Readonly<Record<string, Writable>>): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  header.set(UTF8.encode("MATLAB 5.0 MAT-file, written by Tenfold".padEnd(116)));
  header.set(UTF8.encode("\x00\x01IM"), 124);
  const parts: Parts = [header];
  for (const [name, value] of Object.entries(variables)) {
    if (!VARIABLE_NAME.test(name)) {
      const rule = "a letter, then up to 62 letters, digits or underscores";
      throw new RangeError(`writeMat: ${JSON.stringify(name)} is not a MATLAB name (${rule}).`);
    }
    for (const part of encode(name, value)) parts.push(part);
  }
  if (lengthOf(parts) > MAX_BYTES) throw new RangeError("writeMat: the file would pass the limit of 2 GiB.");

  const file = new Uint8Array(lengthOf(parts));
  let at = 0;
  for (const part of parts) {
    file.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at);
    at += part.byteLength;
  }
  return file;
}

function encode(name: string, value: Writable): Parts {
  if (typeof value === "string") {
    const units = Uint16Array.from({ length: value.length }, (_, i) => value.charCodeAt(i));
    // SciPy counts UTF-16 text in code points, and takes only UTF-32 whole beyond the basic plane.
    const points = Uint32Array.from(value, (character) => character.codePointAt(0) as number);
    const data =
      points.length < units.length ? element(ELEMENT.utf32, [points]) : element(ELEMENT.utf16, [units]);
    return matrix(name, CLASS.char, [value ? 1 : 0, points.length], data);
  }
  if (isStrings(value)) {
    return matrix(
      name,
      CLASS.cell,
      [value.length, 1],
      value.flatMap((item) => encode("", item)),
    );
  }
  const tensor = toTensor(value, `writeMat: ${name}`);
  const shape = tensor.shape.length < 2 ? [tensor.rows, 1] : tensor.shape;
  const { data } = tensor.transpose();
  const doubles = data instanceof Float64Array ? data : new Float64Array(data);
  return matrix(name, CLASS.double, shape, element(ELEMENT.float64, [doubles]));
}

function isStrings(value: Writable): value is readonly string[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string");
}

function matrix(name: string, classId: number, shape: readonly number[], body: Parts): Parts {
  return element(ELEMENT.matrix, [
    ...element(ELEMENT.uint32, [Uint32Array.of(classId, 0)]),
    ...element(ELEMENT.int32, [Int32Array.from(shape)]),
    ...element(ELEMENT.int8, [UTF8.encode(name)]),
    ...body,
  ]);
}

function element(type: number, body: Parts): Parts {
  const length = lengthOf(body);
  return [Uint32Array.of(type, length), ...body, new Uint8Array(padded(length) - length)];
}

function lengthOf(parts: Parts): number {
  return parts.reduce((length, part) => length + part.byteLength, 0);
}
