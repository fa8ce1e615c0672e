import { Allowance, readNumbers, type StoredType } from "@tenfold/datafiles/internal";
import { Tensor, type NumericArray } from "@tenfold/tensor-core";
import { Dataset, Group, type Reference } from "h5wasm";
import { array, dense, isLargeMatrix, writerFor, type ArrayClass } from "../arrays.js";
import { checkDepth, orRefused, refusal, type Value } from "../value.js";

export type Node = Dataset | Group;

/** h5wasm reads all of a node's attributes each time that it is asked for one. */
const ATTRIBUTES = new WeakMap<Node, Node["attrs"]>();

export function attribute(node: Node, name: string): unknown {
  if (!ATTRIBUTES.has(node)) ATTRIBUTES.set(node, node.attrs);
  return ATTRIBUTES.get(node)?.[name]?.value ?? undefined;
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
  #referenced?: Map<string, string>;

  /** Links may form cycles, so the number of nodes visited is bounded by the size of the file. */
  constructor(
    readonly root: Group,
    byteLength: number,
  ) {
    this.#visitsLeft = byteLength;
  }

  visit(find: () => object | null, depth: number, read: (node: Node) => Value): Value {
    const value = orRefused(() => {
      checkDepth(depth);
      if (this.#visitsLeft-- <= 0) throw new RangeError("it is damaged: it contains itself");
      const node = find();
      if (!(node instanceof Dataset || node instanceof Group))
        throw new RangeError("it is a link, or is damaged");
      return read(node);
    });
    // HDF5 reports a fault with its whole call stack.
    return value.kind === "refused" && value.reason.includes("HDF5-DIAG") ? refusal("it is damaged") : value;
  }

  /** HDF5 searches the whole file to name a reference's target, which takes minutes for a cell of labels. */
  dereference(reference: Reference): object | null {
    if (!this.#referenced) {
      const group = this.root.get("#refs#");
      const paths = group instanceof Group ? group.keys().map((name) => `/#refs#/${name}`) : [];
      const keyOf = (path: string): string =>
        String(new Group(this.root.file_id, path).create_reference().ref_data);
      this.#referenced = new Map(paths.map((path) => [keyOf(path), path]));
    }
    const path = this.#referenced.get(String(reference.ref_data));
    return path ? this.root.get(path) : null;
  }

  numbers(node: Dataset): NumericArray {
    return valuesOf(node, this.allowance.take(shapeOf(node)), () => node.value);
  }

  dense(dtype: ArrayClass, node: Dataset): Value {
    const shape = shapeOf(node);
    if (!isLargeMatrix(shape)) return dense(dtype, shape, this.numbers(node));
    this.allowance.take(shape);
    const writer = writerFor(dtype, shape);
    // A slab of whole chunks unpacks each of them once.
    const chunk = node.metadata.chunks?.[0] ?? 1;
    const step = chunk * Math.ceil(writer.slabColumns / chunk);
    for (let from = 0; from < shape[1]; from += step) {
      const to = Math.min(from + step, shape[1]);
      writer.write(valuesOf(node, (to - from) * shape[0], () => node.slice([[from, to], []])));
    }
    return array(dtype, new Tensor(writer.target, shape));
  }
}

function valuesOf(node: Dataset, count: number, read: () => unknown): NumericArray {
  const type = storedType(node);
  const value = read();
  if (typeof value === "number") return Float64Array.of(value);
  const stored = typeof value === "bigint" ? BigInt64Array.of(value) : value;
  if (!ArrayBuffer.isView(stored)) throw new RangeError("its values cannot be read");
  return readNumbers(new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength), type, count, true);
}
