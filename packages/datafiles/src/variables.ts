import type { Tensor } from "@tenfold/tensor-core";

export interface Variable {
  readonly name: string;
  readonly tensor: Tensor;
  /** The type in the file: the tensor's own, or one that it stands in for (`bool`, `int64`, `uint64`, `float16`). */
  readonly dtype: string;
}

/** A list of strings, such as a column of class names. */
export interface TextVariable {
  readonly name: string;
  readonly strings: readonly string[];
}

export interface RefusedVariable {
  readonly name: string;
  readonly reason: string;
}

/** A file of named arrays. Each one is in exactly one of the three lists, in the file's order. */
export interface Variables {
  readonly format: string;
  readonly variables: Variable[];
  readonly texts: TextVariable[];
  readonly refused: RefusedVariable[];
}

/** A reader that plugs in. It gets a file's unpacked bytes, and gives undefined if they are not in its format. */
export type FileFormat = (bytes: Uint8Array, name: string) => Promise<Variables | undefined>;

/** The name of an array that has none: its file's name without folder or extension, or else `data`. */
export function stemOf(fileName: string): string {
  return /([^/\\.]+)\.[^/\\]*$/.exec(fileName)?.[1] ?? "data";
}
