import { nameIn, reading, reasonOf, type Naming } from "./errors.js";
import { Allowance } from "./limits.js";
import { parseNpy } from "./numpy/npy.js";
import { opening, unpack, type Bytes } from "./unpack.js";
import { stemOf, type TextVariable, type Variable, type Variables } from "./variables.js";

/** Reads a `.npy` file, as one variable named after the file, or a `.npz` file. `name` opens each error. */
export function readNumpy(input: Bytes, options?: Naming): Promise<Variables> {
  const name = nameIn(options, "readNumpy");
  return reading(name, async () => {
    const bytes = await unpack(input);
    const allowance = new Allowance();
    const format = opening(bytes, 2) === "PK" ? "NPZ" : "NPY";
    const file: Variables = { format, variables: [], texts: [], refused: [] };
    const add = (variable: Variable | TextVariable): number =>
      "tensor" in variable ? file.variables.push(variable) : file.texts.push(variable);

    if (format === "NPY") add(parseNpy(stemOf(name), bytes, allowance));
    else {
      const { unzipArrays } = await import("./numpy/npz.js");
      for (const [member, contents] of unzipArrays(bytes, allowance)) {
        try {
          add(parseNpy(member, contents, allowance));
        } catch (error) {
          file.refused.push({ name: member, reason: reasonOf(error) });
        }
      }
      return (await import("./numpy/scipy-sparse.js")).withSparseMatrix(file);
    }
    return file;
  });
}
