/** How a picture was unrolled into a row. */
export interface ImageLayout {
  readonly width: number;
  readonly height: number;
  readonly order: "rows" | "columns";
}

/** The pictures that a model was trained on. */
export interface Pictures extends ImageLayout {
  /** The least and greatest pixel of a sample. 0 to 1 where it is not given. */
  readonly range?: readonly [number, number];
  /** The average picture of each class, from 0 to 99, which shows the pixel order of other pictures. */
  readonly means?: readonly (readonly number[])[];
}

/** How a sparse file's columns became X's. */
export interface SparseInput {
  /** LIBSVM: the index of the first column. */
  readonly firstIndex?: 0 | 1;
  /** ARFF: the attributes that are features, with the values of the nominal ones. */
  readonly attributes?: readonly { readonly name: string; readonly values?: readonly string[] }[];
  /** The label's attribute, or its column counted from 1. */
  readonly label?: string | number;
}

/**
 * What a model remembers of its training data, so that new data can be prepared alike. It is saved in the model
 * file, so its keys can be added to but never changed. A program may add any JSON of its own.
 */
export interface ModelInput {
  /** The kind of file that the model was trained on. */
  readonly format?: string;
  readonly image?: Pictures;
  /** How a table's columns become X: the `TableEncoding` of `@tenfold/tabular`, or the plain one of `readCsv`. */
  readonly table?: object;
  readonly sparse?: SparseInput;
}

/** A frozen copy, checked against the model's number of inputs. */
export function checkedInput(given: ModelInput, inputs: number): ModelInput {
  const input: ModelInput = JSON.parse(JSON.stringify(given), (_, value) => Object.freeze(value));
  const { image } = input;
  if (image && image.width * image.height !== inputs) {
    throw new RangeError(`Model: ${inputs} inputs are not a ${image.width}×${image.height} picture.`);
  }
  return input;
}
