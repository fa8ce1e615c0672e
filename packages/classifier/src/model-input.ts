/** How a picture was unrolled into a row. */
export interface ImageLayout {
  readonly width: number;
  readonly height: number;
  readonly order: "rows" | "columns";
}

/**
 * What a model remembers of its training data, so that new data can be prepared alike. A program may add any
 * JSON of its own: all of it is saved.
 */
export interface ModelInput {
  readonly image?: ImageLayout;
  /** A table's columns and categories: the `encoding` that `readCsv` gave. */
  readonly table?: object;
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
