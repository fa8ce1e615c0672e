import type { ImageLayout, Label, Model, ModelInput, SparseInput } from "@tenfold/classifier";
import type { Bytes, CsvOptions, Encoding, FileFormat, Variables } from "@tenfold/datafiles";
import type { EncodeOptions, EncodingOptions, TableEncoding, TrainingTable } from "@tenfold/tabular";
import type { SparseMatrix, Tensor, TensorLike } from "@tenfold/tensor-core";

/** Examples in memory, such as `courseDigits` gives. */
export interface Arrays {
  readonly X: TensorLike;
  readonly y?: ArrayLike<Label>;
  /** How the rows were unrolled, if they are pictures. By default it is worked out. */
  readonly image?: ImageLayout;
  /** The kind of file that they came from. */
  readonly format?: string;
}

/** A file's bytes, a table's text, or arrays. */
export type Source = Bytes | string | Arrays;

/** A source, opened: named arrays, a table's unpacked text, or examples. */
export type Opened = Variables | Uint8Array | Arrays;

export interface FileOptions {
  /** Opens each error. Its ending decides the format where the contents do not. */
  name?: string;
  /** Readers of further formats, such as `matFiles` from `@tenfold/matfile`. */
  formats?: readonly FileFormat[];
}

/** The options of `readCsv` and of `@tenfold/tabular`, with the same meanings. */
export interface DataOptions
  extends
    FileOptions,
    Omit<CsvOptions, "encoding" | "label" | "ignore" | "numeric">,
    EncodingOptions,
    EncodeOptions {
  /** In a table for a model, columns to give back as they were written, such as identifiers. */
  keep?: readonly (string | number)[];
  /** A column, a variable's name, a file of labels, or false for none. By default it is worked out. */
  label?: CsvOptions["label"] | Bytes;
  /** The model that the data is for. X comes in its columns, pixel order and scale, or not at all. */
  model?: Pick<Model, "inputs"> & Partial<Pick<Model, "input" | "classes">>;
}

export interface Data {
  readonly X: Tensor | SparseMatrix;
  /** Empty where there are no labels. */
  readonly y: Label[];
  /** What X's columns mean. Keep it in the model: `model.with({ input })`. */
  readonly input: ModelInput;
  /** What was assumed or changed, as sentences for a user. */
  readonly notes: string[];
  /** Where the source is a table to train on: what `trainTable` and `crossValidateTable` take. */
  readonly table?: TrainingTable;
  /** The columns in `keep`, with a cell for each row of the table. */
  readonly kept?: Kept[];
  /** The table's rows that X lacks: those that are blank, where the model cannot fill in gaps. */
  readonly blankRows?: number[];
}

export interface Kept {
  readonly name: string;
  readonly cells: string[];
}

/** Examples as their source gave them. */
export interface Examples extends Omit<Data, "input"> {
  readonly format: string;
  readonly encoding?: Encoding | TableEncoding;
  readonly sparse?: SparseInput;
  /** Where the source itself says that its rows are pictures. */
  readonly image?: ImageLayout;
}

/** A list of labels, and the variable or file that holds it. */
export interface Labels {
  name: string;
  values: Label[];
}

/** The options as the steps take them. */
export interface Request extends Omit<DataOptions, "label"> {
  name: string;
  label?: CsvOptions["label"];
  /** Gives the labels for a file of arrays, if they are in another file. */
  labelFile?: (file: Variables) => Promise<Labels | undefined>;
}

/** The first of the options that is given and that only a table of cells can obey. */
export function tableOptionIn({
  categorical,
  text,
  keep,
  scale,
}: Omit<DataOptions, "label">): string | undefined {
  const given = {
    categorical: categorical?.length,
    text: text?.length,
    keep: keep?.length,
    scale: scale === "standard",
  };
  return Object.entries(given).find(([, isGiven]) => isGiven)?.[0];
}

/** Labels may be absent from data for a model, as from a table that is read with an `encoding`. */
export const needsLabels = ({ label, optionalLabel, model }: Request): boolean =>
  label !== false && !optionalLabel && !model;
