import { File, ready } from "h5wasm";
import type { Field } from "../value.js";
import { readMatlabNode } from "./matlab.js";
import { isOctaveNode, readOctaveNode } from "./octave.js";
import { Source } from "./source.js";

/** In h5wasm's own in-memory file system. Nothing is awaited while it exists, so one name serves. */
const PATH = "/tenfold.mat";

/** Reads MATLAB's `-v7.3` and Octave's `-hdf5`. */
export async function readHdf5(bytes: Uint8Array): Promise<Field[]> {
  const module = await ready;
  // Otherwise HDF5 prints its errors and goes on with whatever is in memory.
  module.activate_throwing_error_handler();
  module.FS.writeFile(PATH, bytes);
  let file: File | undefined;
  try {
    const root = (file = new File(PATH, "r"));
    const source = new Source(root, bytes.length);
    // Groups such as #refs# hold the insides of cells and objects.
    const names = root.keys().filter((name) => !name.startsWith("#"));
    return names.map((name) => [
      name,
      source.visit(
        () => root.get(name),
        0,
        (node) => (isOctaveNode(node) ? readOctaveNode : readMatlabNode)(node, source, 0),
      ),
    ]);
  } catch (cause) {
    throw new Error("it is truncated or damaged: HDF5 cannot open it", { cause });
  } finally {
    file?.close();
    module.FS.unlink(PATH);
  }
}
