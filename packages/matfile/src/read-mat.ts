import { reading, unpack, type Bytes, type Variables } from "@tenfold/datafiles";
import { readLevel5 } from "./level5/read-level5.js";
import { flatten } from "./value.js";

/** Reads a MATLAB or Octave file, gzipped or not. `name` opens each error. */
export function readMat(input: Bytes, name = "readMat"): Promise<Variables> {
  return reading(name, async () => flatten("MAT level 5", await readLevel5(await unpack(input))));
}
