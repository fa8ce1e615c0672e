import { assertFinite, Tensor, type FloatArray } from "@tenfold/tensor-core";

export function join<Flat extends FloatArray>(
  type: new (length: number) => Flat,
  parts: ArrayLike<number>[],
): Flat {
  const flat = new type(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (flat.set(part, at), at + part.length), 0);
  return flat;
}

/** Views of consecutive parts of saved values, which must be finite and fill the parts exactly. */
export function split(name: string, flat: FloatArray, lengths: number[]): FloatArray[] {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (flat.length !== total) {
    throw new RangeError(`${name} must have ${total} values for this architecture, but has ${flat.length}.`);
  }
  assertFinite(new Tensor(flat), name);
  let at = 0;
  return lengths.map((length) => flat.subarray(at, (at += length)));
}
