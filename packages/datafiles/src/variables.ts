import type { SparseMatrix, Tensor } from "@tenfold/tensor-core";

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

/** A column that an ARFF file declares. */
export interface Attribute {
  readonly name: string;
  /** A nominal attribute's values. A sparse matrix holds their places in this list. */
  readonly values?: readonly string[];
}

export interface SparseVariable {
  readonly name: string;
  readonly matrix: SparseMatrix;
  /** LIBSVM: the index that the first column has in the file. Such a file does not state its width. */
  readonly firstIndex?: 0 | 1;
  /** ARFF: what each column is. */
  readonly attributes?: readonly Attribute[];
}

/** A file of named arrays. Each one is in exactly one of the three lists, in the file's order. */
export interface Variables {
  readonly format: string;
  readonly variables: Variable[];
  readonly texts: TextVariable[];
  readonly refused: RefusedVariable[];
  /** The matrix of a LIBSVM, sparse ARFF or SciPy file, which is in none of the lists. */
  readonly sparse?: SparseVariable;
}

/** A reader that plugs in. It gets a file's unpacked bytes, and gives undefined if they are not in its format. */
export type FileFormat = (bytes: Uint8Array, name: string) => Promise<Variables | undefined>;

/** The name of an array that has none: its file's name without folder or extension, or else `data`. */
export function stemOf(fileName: string): string {
  return /([^/\\.]+)\.[^/\\]*$/.exec(fileName)?.[1] ?? "data";
}
