import type { ImageLayout, Label, ModelInput } from "@tenfold/classifier";
import type { Encoding } from "@tenfold/datafiles";
import type { Tensor } from "@tenfold/tensor-core";

/** What a model's inputs mean. It is saved in the model file, so its keys can be added to but never changed. */
export interface Input {
  /** The kind of file that the model was trained on. */
  readonly format?: string;
  readonly table?: Encoding;
  readonly image?: Image;
}

export interface Image extends ImageLayout {
  /** The least and greatest pixel of a sample. 0 to 1 where it is not given. */
  readonly range?: readonly [number, number];
  /** The average picture of each class, from 0 to 99, which shows the pixel order of other pictures. */
  readonly means?: readonly (readonly number[])[];
}

export interface Data {
  X: Tensor;
  y?: Label[];
  input: Input;
}

/** The model that data is to be put into shape for. */
export interface Target {
  input?: ModelInput;
  inputs: number;
}

/** A model keeps its input as JSON of any shape. This is the shape that the command line gives it. */
export const inputOf = ({ input = {} }: Target): Input => input as Input;

export interface DataOptions {
  /** A column's name or number, a variable's name, or the path of a file of labels. */
  label?: string;
  ignore?: string[];
  labels?: "required" | "optional";
}

/** Examples as a file gave them. */
export interface Examples {
  X: Tensor;
  y?: Label[];
  format: string;
  table?: Encoding;
  /** Where the file itself says that its rows are pictures. */
  image?: ImageLayout;
  notes: string[];
}
