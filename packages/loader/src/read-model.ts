import { isSafetensors, loadModel, type Model } from "@tenfold/classifier";
import type { Bytes } from "@tenfold/datafiles";
import { openBytes, reading, unpack } from "@tenfold/datafiles/internal";
import type { FileOptions } from "./data.js";
import { modelFromVariables } from "./weights.js";

/** A saved model, or a file of weights in the course's form. */
export async function readModel(
  input: Bytes,
  { name = "readModel: the file", formats }: FileOptions = {},
): Promise<Model> {
  const bytes = await reading(name, () => unpack(input));
  if (isSafetensors(bytes)) return loadModel(bytes, name);
  const file = await openBytes(bytes, name, { formats });
  if (file instanceof Uint8Array)
    throw new Error(`${name} is neither a Tenfold model nor a MATLAB or Octave file of weights.`);
  return modelFromVariables(file, name);
}
