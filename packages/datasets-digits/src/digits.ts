import type { NumericArray, Tensor } from "@tenfold/tensor-core";

/** How a picture was unrolled into a row. */
export interface ImageLayout {
  readonly width: number;
  readonly height: number;
  readonly order: "rows" | "columns";
}

export const COURSE_IMAGE: ImageLayout = Object.freeze({ width: 20, height: 20, order: "columns" });

export const MNIST_IMAGE: ImageLayout = Object.freeze({ width: 28, height: 28, order: "rows" });

export interface Digits<Data extends NumericArray = Float64Array> {
  /** A row for each picture, with ink near 1 and paper near 0. */
  readonly X: Tensor<Data>;
  readonly y: Uint8Array;
  readonly image: ImageLayout;
}
