// The way to the passes in assembly/. They take and give addresses, whose contents these functions copy in and out.
import { compile, noAddressSpace } from "@tenfold/tensor-core/internal";
import { BINARY, type PassName } from "./generated/passes.js";
import type { Box } from "./image/box.js";
import type { LineImage, Plane } from "./image/plane.js";

export type Passes = Record<PassName, (...parameters: (number | boolean)[]) => number> & {
  memory: WebAssembly.Memory;
};

/** A text, as the search lists its numbers. */
export interface Finding {
  measures: number[];
  places: number[];
}

/** Where an AssemblyScript array keeps the address of its values, and their count. */
const [ARRAY_VALUES, ARRAY_LENGTH] = [1, 3];

let passes: Passes;
let memory = {
  bytes: new Uint8Array(),
  words: new Int32Array(),
  floats: new Float32Array(),
  reals: new Float64Array(),
};

/** Runs a job, and then frees all that its passes made. Jobs do not nest. */
export function withPasses<Result>(job: (passes: Passes) => Result): Result {
  passes ??= instantiate(compile(BINARY));
  try {
    return job(passes);
  } finally {
    passes.forget();
  }
}

function instantiate(module: WebAssembly.Module): Passes {
  try {
    return new WebAssembly.Instance(module).exports as Passes;
  } catch (error) {
    throw noAddressSpace(error);
  }
}

/** Growing the memory empties its old views. */
function views(): typeof memory {
  if (memory.bytes.length > 0) return memory;
  const buffer = passes.memory.buffer as ArrayBuffer;
  return (memory = {
    bytes: new Uint8Array(buffer),
    words: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    reals: new Float64Array(buffer),
  });
}

const field = (object: number, index: number): number => views().words[(object >> 2) + index];

/** A plane's own pixels, until the next pass. */
export function pixelsOf(plane: number): Uint8Array {
  const start = field(plane, 2);
  return views().bytes.subarray(start, start + field(plane, 0) * field(plane, 1));
}

/** Copies in a part of a plane. */
export function putPlane({ data, width }: Plane, part: Box): number {
  const plane = passes.newPlane(part.width, part.height);
  const into = pixelsOf(plane);
  for (let row = 0, from = part.y * width + part.x; row < part.height; row++, from += width)
    into.set(data.subarray(from, from + part.width), row * part.width);
  return plane;
}

export function takePlane(plane: number): Plane {
  return { data: pixelsOf(plane).slice(), width: field(plane, 0), height: field(plane, 1) };
}

export function putLine({ data, width, height }: LineImage): number {
  const line = passes.newLine(width, height);
  views().floats.set(data, field(line, 2) >> 2);
  return line;
}

export function takeLine(line: number): LineImage & { data: Float32Array } {
  const width = field(line, 0);
  const height = field(line, 1);
  const start = field(line, 2) >> 2;
  return { data: views().floats.slice(start, start + width * height), width, height };
}

export function putReals(values: ArrayLike<number>): number {
  const array = passes.newReals(values.length);
  views().reals.set(values, field(array, ARRAY_VALUES) >> 3);
  return array;
}

const takeIntegers = (array: number): number[] => takeArray(array, views().words);
const takeReals = (array: number): number[] => takeArray(array, views().reals);

function takeArray(array: number, view: Int32Array | Float64Array): number[] {
  const start = field(array, ARRAY_VALUES) / view.BYTES_PER_ELEMENT;
  const values = new Array<number>(field(array, ARRAY_LENGTH));
  for (let i = 0; i < values.length; i++) values[i] = view[start + i];
  return values;
}

function takeFinding(finding: number): Finding {
  return { measures: takeReals(field(finding, 0)), places: takeIntegers(field(finding, 1)) };
}

export const takeFindings = (array: number): Finding[] => takeIntegers(array).map(takeFinding);
