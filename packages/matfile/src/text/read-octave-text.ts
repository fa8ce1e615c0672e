import { Allowance } from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { characters } from "../arrays.js";
import {
  checkDepth,
  COMPLEX,
  FUNCTION,
  object,
  refusal,
  repeat,
  structArray,
  type Field,
  type Value,
} from "../value.js";
import { Cursor, Truncated } from "./cursor.js";
import { readCount, readNumeric, readShape } from "./numeric.js";

/** Reads what Octave's `save` writes by default: `# name:` and `# type:` lines, then each value. */
export function readOctaveText(bytes: Uint8Array): Field[] {
  const cursor = new Cursor(bytes);
  const allowance = new Allowance();

  const readField = (depth: number): Field => {
    checkDepth(depth);
    while (!cursor.isAt("name")) cursor.line();
    const name = cursor.keyword("name") as string;
    const type = cursor.keyword("type") ?? cursor.line();
    try {
      return [name, readValue(type.replace(/^global /, ""), depth)];
    } catch (error) {
      // After a fault inside a cell or struct, there is no telling whose the next lines are.
      if (error instanceof Truncated || /cell|struct/.test(type)) throw error;
      return [name, refusal(error)];
    }
  };

  const readValue = (type: string, depth: number): Value => {
    const fields = (count: number): Field[] => repeat(count, () => readField(depth + 1));
    if (type.includes("complex")) return COMPLEX;
    if (type.endsWith("string")) return readString(cursor, allowance);
    if (type === "lazy_index") return readField(depth + 1)[1];
    if (type === "cell") {
      return {
        kind: "cell",
        items: fields(allowance.take(readShape(cursor).shape)).map(([, value]) => value),
      };
    }
    if (type.endsWith("struct")) {
      if (cursor.isAt("ndims")) readShape(cursor);
      const members = fields(readCount(cursor, "length"));
      return type === "struct" ? structArray(members) : { kind: "struct", elements: [members] };
    }
    const numeric = readNumeric(cursor, type, allowance);
    if (numeric) return numeric;

    // Pass over what a function captured or an object holds, which would look like further variables.
    const className = cursor.keyword("classname") ?? type;
    while (!cursor.atEnd() && !cursor.isAt("name") && !cursor.isAt("length")) cursor.line();
    if (cursor.isAt("length")) fields(readCount(cursor, "length"));
    return type.includes("function") ? FUNCTION : object(className);
  };

  const variables: Field[] = [];
  while (!cursor.atEnd()) {
    if (cursor.isAt("name")) variables.push(readField(0));
    else if (!/^[#%]/.test(cursor.line()) && variables.at(-1)?.[1].kind === "array") {
      variables.push([(variables.pop() as Field)[0], refusal("it has more values than its shape says")]);
    }
  }
  return variables;
}

function readString(cursor: Cursor, allowance: Allowance): Value {
  if (cursor.isAt("ndims")) {
    const { shape } = readShape(cursor);
    if (cursor.take(1)[0] === "\r".charCodeAt(0)) cursor.take(1);
    return characters(shape, cursor.take(allowance.take(shape)));
  }
  const rows = repeat(readCount(cursor, "elements"), () => cursor.take(readCount(cursor, "length")));
  const shape = [rows.length, rows[0]?.length ?? 0];
  const codes = new Uint8Array(allowance.take(shape));
  rows.forEach((row, i) => codes.set(row, i * shape[1]));
  return characters(shape, new Tensor(codes, shape).transpose().data);
}
