import { sizeOf, type Allowance } from "@tenfold/datafiles/internal";
import { characters, dense, sparse, type ArrayClass } from "../arrays.js";
import {
  checkDepth,
  COMPLEX,
  FUNCTION,
  object,
  orRefused,
  repeat,
  type Field,
  type Value,
} from "../value.js";
import { ELEMENT, Elements, nameOf } from "./elements.js";

export const CLASS = {
  cell: 1,
  struct: 2,
  object: 3,
  char: 4,
  sparse: 5,
  double: 6,
  function: 16,
  opaque: 17,
};

/** The numeric classes, numbered from `CLASS.double`. */
const NUMERIC_CLASSES = "float64 float32 int8 uint8 int16 uint16 int32 uint32 int64 uint64".split(
  " ",
) as ArrayClass[];

const COMPLEX_FLAG = 0x800;
const LOGICAL_FLAG = 0x200;

export interface Header {
  name: string;
  shape: number[];
  classId: number;
  complex: boolean;
  /** Set for dense and sparse numeric arrays. */
  dtype?: ArrayClass;
}

export function readHeader(elements: Elements): Header {
  const [flags] = elements.numbers();
  const classId = flags & 0xff;
  const shape = classId === CLASS.opaque ? [] : [...elements.numbers()];
  const numeric = classId === CLASS.sparse ? "float64" : NUMERIC_CLASSES[classId - CLASS.double];
  const dtype = numeric && flags & LOGICAL_FLAG ? "bool" : numeric;
  const name = elements.text();
  // Octave gives a sparse logical matrix the class uint8. Only its 32-bit indices give it away.
  const disguised = dtype === "bool" && elements.nextType === ELEMENT.int32;
  return {
    name,
    shape,
    classId: disguised ? CLASS.sparse : classId,
    complex: (flags & COMPLEX_FLAG) !== 0,
    dtype,
  };
}

export function isRealDense({ dtype, complex, classId }: Header): boolean {
  return dtype !== undefined && !complex && classId !== CLASS.sparse;
}

/** The value that follows `header`. */
export function readBody(elements: Elements, header: Header, allowance: Allowance, depth = 0): Value {
  checkDepth(depth);
  const { shape, classId, dtype } = header;
  if (header.complex) return COMPLEX;
  if (classId === CLASS.function) return FUNCTION;
  if (classId === CLASS.object) return object(elements.text());
  if (classId === CLASS.opaque) return object([elements.text(), elements.text()][1]);

  const count = allowance.take(shape);
  if (dtype)
    return classId === CLASS.sparse
      ? readSparse(elements, dtype, shape)
      : dense(dtype, shape, elements.numbers());
  if (classId === CLASS.char) return readCharacters(elements, shape);

  const child = (): Value => {
    const inner = new Elements(elements.next().bytes, elements.littleEndian);
    if (inner.done) return dense("float64", [0, 0], new Float64Array());
    return orRefused(() => readBody(inner, readHeader(inner), allowance, depth + 1));
  };
  if (classId === CLASS.cell) return { kind: "cell", items: repeat(count, child) };
  if (classId !== CLASS.struct) throw new RangeError(`its class, number ${classId}, is unknown`);
  const names = readFieldNames(elements);
  const element = (): Field[] => names.map((name) => [name, child()]);
  return { kind: "struct", elements: repeat(names.length > 0 ? count : 0, element) };
}

function readFieldNames(elements: Elements): string[] {
  const [width] = elements.numbers();
  const { bytes } = elements.next();
  const length = width > 0 ? bytes.length / width : 0;
  return Array.from({ length }, (_, i) => nameOf(bytes.subarray(i * width, (i + 1) * width)));
}

function readSparse(elements: Elements, dtype: ArrayClass, shape: number[]): Value {
  const rows = elements.numbers();
  const starts = elements.numbers();
  const stored = elements.next();
  // MATLAB tags a logical matrix's values as doubles, yet writes one byte for each.
  const mistagged =
    dtype === "bool" && stored.type === ELEMENT.float64 && stored.bytes.length < 8 * starts[shape[1]];
  return sparse(dtype, shape, rows, starts, mistagged ? stored.bytes : elements.numbers(stored));
}

function readCharacters(elements: Elements, shape: number[]): Value {
  const stored = elements.next();
  const codes = elements.numbers(stored);
  if (stored.type === ELEMENT.utf32 && shape[0] === 1) {
    return { kind: "text", strings: [Array.from(codes, (code) => String.fromCodePoint(code)).join("")] };
  }
  if (stored.type !== ELEMENT.utf8 || codes.length === sizeOf(shape)) return characters(shape, codes);
  // The shape counts characters, and some took several bytes.
  const text = new TextDecoder().decode(codes);
  if (shape[0] === 1) return { kind: "text", strings: [text] };
  return characters(
    shape,
    Uint16Array.from({ length: text.length }, (_, i) => text.charCodeAt(i)),
  );
}
