import { sizeOf } from "@tenfold/datafiles/internal";
import { Dataset, Group, type Reference } from "h5wasm";
import { characters, dense, sparse, type ArrayClass } from "../arrays.js";
import { COMPLEX, FUNCTION, object, structArray, type Field, type Value } from "../value.js";
import { attribute, dataset, isComplex, shapeOf, type Node, type Source } from "./source.js";

const CLASS_NAMES: Record<string, ArrayClass | undefined> = {
  double: "float64",
  "canonical empty": "float64",
  single: "float32",
  logical: "bool",
};

const REFERENCE = 7;

/** A value as MATLAB's `save -v7.3` lays it out. */
export function readMatlabNode(node: Node, source: Source, depth: number): Value {
  const className = String(attribute(node, "MATLAB_class") ?? "");
  if (className === "function_handle") return FUNCTION;
  if (attribute(node, "MATLAB_object_decode") !== undefined) return object(className);
  const dtype = /^u?int(8|16|32|64)$/.test(className) ? (className as ArrayClass) : CLASS_NAMES[className];
  const child = (find: () => object | null): Value =>
    source.visit(find, depth + 1, (found) => readMatlabNode(found, source, depth + 1));

  if (node instanceof Group) {
    const rows = attribute(node, "MATLAB_sparse");
    if (rows !== undefined) return readSparse(node, dtype ?? "float64", Number(rows), source);
    const fields = node.keys().map((name): Field => [name, child(() => node.get(name))]);
    return isStructArray(node) ? structArray(fields) : { kind: "struct", elements: [fields] };
  }

  // An empty array holds its shape in place of its values.
  if (attribute(node, "MATLAB_empty")) {
    if (dtype) return dense(dtype, [...source.numbers(node)], new Uint8Array());
    return className === "struct" ? structArray([]) : { kind: "text", strings: [] };
  }
  const shape = shapeOf(node);
  if (node.metadata.type === REFERENCE) {
    source.allowance.take(shape);
    const references = sizeOf(shape) === 0 ? [] : ([node.value].flat() as Reference[]);
    return { kind: "cell", items: references.map((reference) => child(() => source.dereference(reference))) };
  }
  if (isComplex(node)) return COMPLEX;
  if (className === "char") return characters(shape, source.numbers(node));
  if (!className) throw new RangeError("it is an HDF5 data set that neither MATLAB nor Octave wrote");
  return dtype ? source.dense(dtype, node) : object(className);
}

/** The fields of a struct array are lists of references with no class of their own. */
function isStructArray(group: Group): boolean {
  const [name] = group.keys();
  const first = name && group.get(name);
  return first instanceof Dataset && first.metadata.type === REFERENCE && !attribute(first, "MATLAB_class");
}

function readSparse(group: Group, dtype: ArrayClass, rows: number, source: Source): Value {
  const starts = source.numbers(dataset(group, "jc"));
  const shape = [rows, starts.length - 1];
  source.allowance.take(shape);
  if (!group.keys().includes("data")) return sparse(dtype, shape, new Uint8Array(), starts, new Uint8Array());
  const values = dataset(group, "data");
  if (isComplex(values)) return COMPLEX;
  return sparse(dtype, shape, source.numbers(dataset(group, "ir")), starts, source.numbers(values));
}
