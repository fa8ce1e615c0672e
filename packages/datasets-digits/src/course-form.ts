import { formatShape, Tensor, toTensor, type TensorLike } from "@tenfold/tensor-core";

const [FROM, TO] = [28, 20];
const STRETCH = FROM / TO;

/** Keys's cubic convolution kernel, with a = −0.5. */
function cubic(distance: number): number {
  const x = Math.abs(distance);
  if (x <= 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

/** Along one axis, input pixel p reaches four outputs from `first[p]` on, with the shares from `shares[4 * p]` on. */
interface Spread {
  readonly first: Int32Array;
  readonly shares: Float64Array;
}

function resizeSpread(): Spread {
  const matrix = Array.from({ length: FROM }, () => new Float64Array(TO));
  for (let i = 0; i < TO; i++) {
    const centre = STRETCH * (i + 0.5) - 0.5;
    const left = Math.ceil(centre - 2 * STRETCH);
    const taps = Array.from({ length: Math.ceil(4 * STRETCH) }, (_, t) =>
      cubic((left + t - centre) / STRETCH),
    );
    const total = taps.reduce((sum, tap) => sum + tap);
    taps.forEach((tap, t) => (matrix[Math.min(Math.max(left + t, 0), FROM - 1)][i] += tap / total));
  }
  const first = Int32Array.from(matrix, (row) => Math.min(row.findIndex(Boolean), TO - 4));
  return {
    first,
    shares: Float64Array.from(matrix.flatMap((row, p) => [...row.subarray(first[p], first[p] + 4)])),
  };
}

/**
 * Resizes each line of 28 values to 20, and adds it to a column of the target: twice over, that resizes a
 * picture. Values are spread to their outputs, so blank paper, four fifths of MNIST, costs next to nothing.
 */
function resizeLines(source: Float64Array, target: Float64Array, { first, shares }: Spread): void {
  const lines = source.length / FROM;
  target.fill(0);
  for (let line = 0, at = 0; line < lines; line++) {
    for (let p = 0; p < FROM; p++) {
      const ink = source[at++];
      if (ink === 0) continue;
      const to = first[p] * lines + line;
      target[to] += ink * shares[4 * p];
      target[to + lines] += ink * shares[4 * p + 1];
      target[to + 2 * lines] += ink * shares[4 * p + 2];
      target[to + 3 * lines] += ink * shares[4 * p + 3];
    }
  }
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
  const scale = dtype === "uint8" ? 1 / 255 : 1;
  const spread = resizeSpread();
  const [picture, narrowed, resized] = [FROM * FROM, TO * FROM, TO * TO].map(
    (size) => new Float64Array(size),
  );
  const X = Tensor.zeros([rows, TO * TO]);
  const out = X.data;
  for (let n = 0; n < rows; n++) {
    picture.set(data.subarray(n * columns, (n + 1) * columns));
    resizeLines(picture, narrowed, spread);
    resizeLines(narrowed, resized, spread);
    for (let x = 0, at = n * TO * TO; x < TO; x++)
      for (let y = 0; y < TO; y++) out[at++] = scale * resized[y * TO + x];
  }
  return X;
}
