import { assertFinite, toTensor, type TensorLike } from "@tenfold/tensor-core";
import type { ImageLayout } from "./digits.js";

/** Grey pixels by rows, from 0 (black) to 255 (white). */
export interface GreyImage {
  readonly data: Uint8Array<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
}

export interface DisplayOptions {
  /** How each picture was unrolled. Default: `"columns"`, as in the course. MNIST's is `"rows"`. */
  readonly order?: ImageLayout["order"];
  /** Pictures in each row of the grid. Default: enough for a square. */
  readonly columns?: number;
  /**
   * `"signed"` draws 0 as mid-grey and negative values darker, as the course does: right for weights.
   * `"ink"` draws 0 and below as black. Default: `"signed"`.
   */
  readonly shading?: "signed" | "ink";
}

/** The course's `displayData`: the rows of X as a grid of pictures with black borders, each at its full contrast. */
export function displayData(
  examples: TensorLike,
  exampleWidth?: number,
  options: DisplayOptions = {},
): GreyImage {
  const given = toTensor(examples, "displayData: X");
  const X = given.shape.length < 2 ? given.reshape([1, given.data.length]) : given;
  assertFinite(X, "displayData: X");
  const w = exampleWidth ?? Math.round(Math.sqrt(X.columns));
  const h = X.columns / w;
  if (!(X.data.length > 0 && w > 0 && Number.isInteger(w) && Number.isInteger(h))) {
    throw new RangeError(
      `displayData: ${X.rows} rows of ${X.columns} values are not pictures ${w} pixels wide.`,
    );
  }
  const { order = "columns", shading = "signed", columns = Math.ceil(Math.sqrt(X.rows)) } = options;
  if (!(Number.isInteger(columns) && columns > 0)) {
    throw new RangeError(`displayData: columns must be a whole number above 0, but is ${columns}.`);
  }

  const [stepX, stepY] = order === "columns" ? [h, 1] : [1, w];
  const zero = shading === "signed" ? 127.5 : 0;
  const width = 1 + columns * (w + 1);
  const height = 1 + Math.ceil(X.rows / columns) * (h + 1);
  const data = new Uint8ClampedArray(width * height);
  for (let n = 0; n < X.rows; n++) {
    const picture = X.row(n);
    let largest = 0;
    for (const value of picture) largest = Math.max(largest, Math.abs(value));
    const corner = (1 + Math.floor(n / columns) * (h + 1)) * width + 1 + (n % columns) * (w + 1);
    for (let y = 0; y < h; y++) {
      for (let x = 0; x < w; x++) {
        data[corner + y * width + x] =
          zero + (255 - zero) * (picture[x * stepX + y * stepY] / (largest || 1));
      }
    }
  }
  return { data: new Uint8Array(data.buffer), width, height };
}
