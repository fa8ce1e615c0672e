import { Dataset, Group } from "h5wasm";
import { characters, classOf, dense, range, sparse } from "../arrays.js";
import { COMPLEX, FUNCTION, object, structArray, type Field, type Value } from "../value.js";
import { attribute, dataset, shapeOf, type Node, type Source } from "./source.js";

export function isOctaveNode(node: Node): boolean {
  return attribute(node, "OCTAVE_NEW_FORMAT") !== undefined;
}

/** A value as Octave's `save -hdf5` lays it out: a group that holds `type` and `value`. */
export function readOctaveNode(node: Node, source: Source, depth: number): Value {
  if (!(node instanceof Group)) throw new RangeError("it is damaged: it has no type");
  const type = String(dataset(node, "type").value);
  const dtype = classOf(type);
  if (type.includes("complex")) return COMPLEX;
  if (type.includes("function")) return FUNCTION;

  const value = node.get("value");
  if (value instanceof Dataset) {
    if (type.endsWith("range")) return range(...(value.value as [number, number, number]), source.allowance);
    const empty = attribute(node, "OCTAVE_EMPTY_MATRIX") !== undefined;
    const stored = source.numbers(value);
    const [shape, values] = empty ? [[...stored], new Uint8Array()] : [shapeOf(value), stored];
    return /string|cell/.test(type) ? characters(shape, values) : dense(dtype, shape, values);
  }
  if (!(value instanceof Group)) return object(type);

  if (type.startsWith("sparse")) {
    const part = (name: string): ReturnType<Source["numbers"]> => source.numbers(dataset(value, name));
    const shape = [part("nr")[0], part("nc")[0]];
    source.allowance.take(shape);
    return sparse(dtype, shape, part("ridx"), part("cidx"), part("data"));
  }
  const child = (name: string): Value =>
    source.visit(
      () => value.get(name),
      depth + 1,
      (found) => readOctaveNode(found, source, depth + 1),
    );
  // A cell's items are named _0, _1 and so on, padded to one width, and so are listed in order.
  if (type === "cell")
    return {
      kind: "cell",
      items: value
        .keys()
        .filter((name) => name !== "dims")
        .map(child),
    };
  if (!type.endsWith("struct")) return object(type);
  const fields = value.keys().map((name): Field => [name, child(name)]);
  return type === "struct" ? structArray(fields) : { kind: "struct", elements: [fields] };
}
