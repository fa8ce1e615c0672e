// As much of ONNX's file format as the export needs. The field numbers are those of onnx.proto.
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

/** ONNX Runtime has run these since 1.13. */
const VERSIONS = { ir: 8, operators: 17, ml: 3 };
const ML = "ai.onnx.ml";

const ELEMENTS = { int64: 7, string: 8, double: 11 };
export type Element = keyof typeof ELEMENTS;

type Field = number | string | Uint8Array;
type Attribute = number | readonly number[] | readonly string[];

/** Numbers are written as integers. A list is a repeated field. */
function message(fields: Record<number, Field | readonly Field[] | undefined>): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter();
  for (const [number, given] of Object.entries(fields)) {
    for (const value of [given ?? []].flat()) {
      if (typeof value === "number") writer.tag(Number(number), WireType.Varint).int64(value);
      else if (typeof value === "string") writer.tag(Number(number), WireType.LengthDelimited).string(value);
      else writer.tag(Number(number), WireType.LengthDelimited).bytes(value);
    }
  }
  return writer.finish();
}

function attribute([name, value]: [string, Attribute]): Uint8Array {
  if (typeof value === "number") return message({ 1: name, 3: value, 20: 2 });
  return message(typeof value[0] === "string" ? { 1: name, 9: value, 20: 8 } : { 1: name, 8: value, 20: 7 });
}

/** Its first axis, of rows, has any length. */
function valueInfo(name: string, element: Element, shape: readonly number[]): Uint8Array {
  const axes = [message({ 2: "N" }), ...shape.map((length) => message({ 1: length }))];
  return message({ 1: name, 2: message({ 1: message({ 1: ELEMENTS[element], 2: message({ 1: axes }) }) }) });
}

/** A graph under construction. Each method gives the name of the value that it adds. */
export class Graph {
  private readonly parts: Record<"nodes" | "constants" | "inputs" | "outputs", Uint8Array[]> = {
    nodes: [],
    constants: [],
    inputs: [],
    outputs: [],
  };
  private readonly names = new Set<string>();

  /** Inputs must be added before anything else, whose names then avoid theirs. */
  input(name: string, element: Element, width: number): string {
    this.parts.inputs.push(valueInfo(this.claim(name), element, [width]));
    return name;
  }

  output(name: string, value: string, element: Element, shape: readonly number[]): void {
    this.parts.nodes.push(message({ 1: value, 2: this.claim(name), 4: "Identity" }));
    this.parts.outputs.push(valueInfo(name, element, shape));
  }

  constant(element: Element, values: ArrayLike<number | string>, shape: readonly number[] = []): string {
    const name = this.fresh("constant");
    const content =
      element === "string"
        ? { 6: Array.from(values) }
        : {
            9: new Uint8Array(
              (element === "double" ? Float64Array.from(values, Number) : BigInt64Array.from(values, BigInt))
                .buffer,
            ),
          };
    this.parts.constants.push(message({ 1: shape, 2: ELEMENTS[element], 8: name, ...content }));
    return name;
  }

  number(value: number): string {
    return this.constant("double", [value]);
  }

  apply(operator: string, inputs: readonly string[], attributes: Record<string, Attribute> = {}): string {
    const name = this.fresh(operator);
    const domain = operator === "LabelEncoder" ? ML : undefined;
    this.parts.nodes.push(
      message({ 1: inputs, 2: name, 4: operator, 5: Object.entries(attributes).map(attribute), 7: domain }),
    );
    return name;
  }

  toFile(metadata: Record<string, string>): Uint8Array<ArrayBuffer> {
    const { nodes, constants, inputs, outputs } = this.parts;
    return message({
      1: VERSIONS.ir,
      2: "tenfold",
      7: message({ 1: nodes, 2: "tenfold", 5: constants, 11: inputs, 12: outputs }),
      8: [message({ 2: VERSIONS.operators }), message({ 1: ML, 2: VERSIONS.ml })],
      14: Object.entries(metadata).map(([key, value]) => message({ 1: key, 2: value })),
    });
  }

  private claim(name: string): string {
    if (this.names.has(name))
      throw new RangeError(
        `toOnnx: two inputs or outputs would be named ${JSON.stringify(name)}. Rename the column.`,
      );
    this.names.add(name);
    return name;
  }

  private fresh(stem: string): string {
    const name = `${stem}_${this.names.size}`;
    return this.names.has(name) ? this.fresh(`_${stem}`) : this.claim(name);
  }
}
