import { Allowance } from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { array } from "../arrays.js";
import type { Value } from "../value.js";
import { Cursor } from "./cursor.js";

/** Reads what `save -ascii` writes: one matrix with no name, a row to a line. */
export function readAscii(bytes: Uint8Array): Value {
  const lines = new Cursor(bytes);
  const widthOf = (line: string): number => line.split(/\s+/).length;
  const shape = [1, widthOf(lines.line())];
  for (; !lines.atEnd(); shape[0]++) {
    const width = widthOf(lines.line());
    if (width !== shape[1])
      throw new RangeError(`it has ${shape[1]} numbers in row 1 but ${width} in row ${shape[0] + 1}`);
  }
  return array("float64", new Tensor(new Cursor(bytes).numbers(new Allowance().take(shape)), shape));
}
