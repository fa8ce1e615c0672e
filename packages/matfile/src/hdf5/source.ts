import { Allowance, readNumbers, type StoredType } from "@tenfold/datafiles";
import type { NumericArray } from "@tenfold/tensor-core";
import { Dataset, Group, type Entity } from "h5wasm";
import { checkDepth, orRefused, type Value } from "../value.js";

export type Node = Dataset | Group;

export function attribute(node: Node, name: string): unknown {
  return node.attrs[name]?.value ?? undefined;
}

export function dataset(group: Group, name: string): Dataset {
  const node = group.get(name);
  if (!(node instanceof Dataset)) throw new RangeError(`it is damaged: its "${name}" is missing`);
  return node;
}

/** HDF5 lists the slowest axis first, so a MATLAB shape comes reversed. */
export function shapeOf(node: Dataset): number[] {
  const shape = (node.shape ?? [0, 0]).toReversed();
  return shape.length < 2 ? [shape[0] ?? 1, 1] : shape;
}

const INTEGER = 0;
const FLOAT = 1;
const COMPOUND = 6;

export function isComplex(node: Dataset): boolean {
  return node.metadata.type === COMPOUND;
}

function storedType({ metadata: { type, signed, size } }: Dataset): StoredType {
  if (type !== INTEGER && type !== FLOAT) throw new RangeError("it does not hold numbers");
  return `${type === FLOAT ? "float" : signed ? "int" : "uint"}${8 * size}` as StoredType;
}

/** The limits that hold while one file is read. */
export class Source {
  readonly allowance = new Allowance();
  #visitsLeft: number;

  /** Links may form cycles, so the number of nodes visited is bounded by the size of the file. */
  constructor(byteLength: number) {
    this.#visitsLeft = byteLength;
  }

  visit(find: () => Entity | object | null, depth: number, read: (node: Node) => Value): Value {
    return orRefused(() => {
      checkDepth(depth);
      if (this.#visitsLeft-- <= 0) throw new RangeError("it is damaged: it contains itself");
      const node = find();
      if (!(node instanceof Dataset || node instanceof Group))
        throw new RangeError("it is a link, or is damaged");
      return read(node);
    });
  }

  numbers(node: Dataset): NumericArray {
    const type = storedType(node);
    const count = this.allowance.take(shapeOf(node));
    const { value } = node;
    if (typeof value === "number") return Float64Array.of(value);
    const stored = typeof value === "bigint" ? BigInt64Array.of(value) : value;
    if (!ArrayBuffer.isView(stored)) throw new RangeError("its values cannot be read");
    return readNumbers(
      new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength),
      type,
      count,
      true,
    );
  }
}
