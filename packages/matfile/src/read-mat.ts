import type { Bytes, FileFormat, Variables } from "@tenfold/datafiles";
import {
  nameIn,
  opening,
  reading,
  stemOf,
  truncated,
  unpack,
  type Naming,
} from "@tenfold/datafiles/internal";
import { HEADER_BYTES } from "./level5/elements.js";
import { readLevel5 } from "./level5/read-level5.js";
import { isLevel4, readLevel4 } from "./read-level4.js";
import { readAscii } from "./text/read-ascii.js";
import { readOctaveText } from "./text/read-octave-text.js";
import { flatten } from "./value.js";

type Format = "MAT v4" | "MAT level 5" | "MAT v7.3" | "Octave text" | "Octave HDF5" | "Octave binary";

/** Which format unpacked bytes are in, by their signature. */
export function matFormatOf(bytes: Uint8Array): Format | undefined {
  const start = opening(bytes, 1024);
  if (start.startsWith("\x89HDF")) return "Octave HDF5";
  if (start.startsWith("Octave-1-")) return "Octave binary";
  if (isLevel4(bytes)) return "MAT v4";
  const version = start.slice(HEADER_BYTES - 4, HEADER_BYTES);
  if (version === "\x00\x02IM") return "MAT v7.3";
  if (version === "\x00\x01IM" || version === "\x01\x00MI") return "MAT level 5";
  if (/^[#%] name: .*\r?\n[#%] type: /m.test(start) || start.startsWith("# Created by Octave"))
    return "Octave text";
  return undefined;
}

/**
 * Reads a MATLAB or Octave file, gzipped or not. A variable that cannot be read exactly is listed under
 * `refused`, and a truncated file is an error. `name` opens each error.
 */
export function readMat(input: Bytes, options?: Naming): Promise<Variables> {
  const name = nameIn(options, "readMat");
  return reading(name, async () => {
    const bytes = await unpack(input);
    const format = matFormatOf(bytes);
    switch (format) {
      case "MAT level 5":
        return flatten(format, await readLevel5(bytes));
      case "MAT v4":
        return flatten(format, readLevel4(bytes));
      case "Octave text":
        return flatten(format, readOctaveText(bytes));
      case "MAT v7.3":
      case "Octave HDF5":
        return flatten(format, await (await import("./hdf5/read-hdf5.js")).readHdf5(bytes));
      case "Octave binary":
        throw new Error(
          "it is in Octave's own binary format, which is not read. Save it again with `save -v7`",
        );
    }
    const start = opening(bytes, HEADER_BYTES);
    if (start.startsWith("MATLAB") && bytes.length < HEADER_BYTES)
      throw truncated(HEADER_BYTES, bytes.length);
    if (!/^\s*[-+]?(\d|Inf|NaN)[\s\w.+-]*$/.test(start)) throw new Error("it is not a MATLAB or Octave file");
    // MATLAB, too, names such a matrix after its file.
    return flatten("ASCII matrix", [[stemOf(name), readAscii(bytes)]]);
  });
}

/** Plugs `readMat` into any function that takes `formats`. A matrix in plain text is known only by its name. */
export const matFiles: FileFormat = async (bytes, name) =>
  matFormatOf(bytes) || /\.mat(\.gz)?$/i.test(name) ? readMat(bytes, { name }) : undefined;
