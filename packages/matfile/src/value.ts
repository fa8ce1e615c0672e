import type { Variables } from "@tenfold/datafiles";
import { reasonOf } from "@tenfold/datafiles/internal";
import type { Tensor } from "@tenfold/tensor-core";

/** What each format's reader makes of a MATLAB value. Cells and struct arrays are listed by columns. */
export type Value =
  | { kind: "array"; tensor: Tensor; dtype: string }
  | { kind: "text"; strings: string[] }
  | { kind: "cell"; items: Value[] }
  | { kind: "struct"; elements: Field[][] }
  | { kind: "refused"; reason: string };

export type Field = [name: string, value: Value];

export const COMPLEX: Value = { kind: "refused", reason: "it holds complex numbers" };
export const FUNCTION: Value = { kind: "refused", reason: "it is a function handle" };

export function object(className: string): Value {
  const reason = `it is an object of class ${className}. Save its contents as numeric arrays or cells of text`;
  return { kind: "refused", reason };
}

const MAX_DEPTH = 64;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`it is nested more than ${MAX_DEPTH} deep`);
}

export function refusal(error: unknown): Value {
  return { kind: "refused", reason: reasonOf(error) };
}

/** A value that cannot be read is refused alone, and the rest of the file is kept. */
export function orRefused(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    return refusal(error);
  }
}

/** Lists every array under the expression that reaches it in MATLAB: `X`, `data.X`, `runs(2).y`, `c{3}`. */
export function flatten(format: string, fields: Field[]): Variables {
  const file: Variables = { format, variables: [], texts: [], refused: [] };
  const add = (name: string, value: Value): void => {
    if (value.kind === "array") file.variables.push({ name, tensor: value.tensor, dtype: value.dtype });
    else if (value.kind === "text") file.texts.push({ name, strings: value.strings });
    else if (value.kind === "refused") file.refused.push({ name, reason: value.reason });
    else if (value.kind === "cell") {
      const strings = stringsOf(value.items);
      if (strings) file.texts.push({ name, strings });
      else value.items.forEach((item, i) => add(`${name}{${i + 1}}`, item));
    } else {
      value.elements.forEach((element, i) => {
        const owner = value.elements.length === 1 ? name : `${name}(${i + 1})`;
        for (const [field, item] of element) add(`${owner}.${field}`, item);
      });
    }
  };
  for (const [name, value] of fields) add(name, value);
  return file;
}

function stringsOf(items: Value[]): string[] | undefined {
  const strings: string[] = [];
  for (const item of items) {
    if (item.kind !== "text" || item.strings.length > 1) return undefined;
    strings.push(item.strings[0] ?? "");
  }
  return strings;
}

/** Grows as it reads, so that a false count costs nothing. */
export function repeat<T>(count: number, read: () => T): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(read());
  return items;
}

/** A struct array from its fields, where each is a cell of every element's value. */
export function structArray(fields: Field[]): Value {
  const elements: Field[][] = [];
  for (const [name, value] of fields) {
    (value.kind === "cell" ? value.items : [value]).forEach((item, i) =>
      (elements[i] ??= []).push([name, item]),
    );
  }
  return { kind: "struct", elements };
}
