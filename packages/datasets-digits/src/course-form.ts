import { formatShape, Tensor, toTensor, type TensorLike } from "@tenfold/tensor-core";

const [FROM, TO] = [28, 20];
const STRETCH = FROM / TO;

/** Keys's cubic convolution kernel, with a = −0.5. */
function cubic(distance: number): number {
  const x = Math.abs(distance);
  if (x <= 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

/** `weights[p * TO + i]` is input pixel p's share of output pixel i, and is 0 outside `first[p]` ≤ i < `end[p]`. */
function resizeWeights(): { weights: Float64Array; first: Int32Array; end: Int32Array } {
  const weights = new Float64Array(FROM * TO);
  const first = new Int32Array(FROM).fill(TO);
  const end = new Int32Array(FROM);
  for (let i = 0; i < TO; i++) {
    const centre = STRETCH * (i + 0.5) - 0.5;
    const left = Math.ceil(centre - 2 * STRETCH);
    const taps = Array.from({ length: Math.ceil(4 * STRETCH) }, (_, t) =>
      cubic((left + t - centre) / STRETCH),
    );
    const total = taps.reduce((sum, tap) => sum + tap);
    taps.forEach((tap, t) => {
      const p = Math.min(Math.max(left + t, 0), FROM - 1);
      weights[p * TO + i] += tap / total;
      first[p] = Math.min(first[p], i);
      end[p] = i + 1;
    });
  }
  return { weights, first, end };
}

/**
 * MNIST's pictures (28×28, by rows) as the course has them: resized to 20×20 as by MATLAB's `imresize`, and
 * unrolled by columns. Bytes are scaled to 0–1.
 */
export function toCourseForm(images: TensorLike): Tensor<Float64Array> {
  const { data, rows, columns, shape, dtype } = toTensor(images, "toCourseForm: the images");
  if (columns !== FROM * FROM) {
    throw new RangeError(
      `toCourseForm: each row must be a 28×28 picture, but the shape is ${formatShape(shape)}.`,
    );
  }
  const white = dtype === "uint8" ? 255 : 1;
  const { weights, first, end } = resizeWeights();
  const X = Tensor.zeros([rows, TO * TO]);
  const out = X.data;
  const line = new Float64Array(TO);

  // Each inked pixel is spread to the outputs that it reaches, so blank paper, four fifths of it, costs nothing.
  const addLine = (source: number, y: number, target: number): void => {
    let left = TO;
    let right = 0;
    for (let x = 0; x < FROM; x++) {
      if (data[source + x] === 0) continue;
      const ink = data[source + x] / white;
      left = Math.min(left, first[x]);
      right = end[x];
      for (let j = first[x]; j < right; j++) line[j] += ink * weights[x * TO + j];
    }
    for (let j = left; j < right; j++) {
      for (let i = first[y]; i < end[y]; i++) out[target + j * TO + i] += line[j] * weights[y * TO + i];
      line[j] = 0;
    }
  };
  for (let n = 0; n < rows; n++) {
    for (let y = 0; y < FROM; y++) addLine((n * FROM + y) * FROM, y, n * TO * TO);
  }
  return X;
}
