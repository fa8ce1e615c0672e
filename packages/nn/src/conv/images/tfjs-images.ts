import type { Tensor, Tensor1D, Tensor2D, Tensor4D } from "@tensorflow/tfjs-core";
import type { Matrix } from "@tenfold/tensor-core";
import { tensorOf, type Tf, type TfjsBackend } from "@tenfold/tensor-core/internal";
import {
  slidShape,
  type ChannelLine,
  type Filters,
  type ImageBackend,
  type Images,
  type Moments,
  type Rectifier,
  type RectifierPass,
  type Window,
} from "./images.js";

export class TfjsImages implements ImageBackend {
  private readonly backend: TfjsBackend;
  private readonly tf: Tf;

  constructor(backend: TfjsBackend) {
    this.backend = backend;
    this.tf = backend.tf;
  }

  prepareFilters(W: Matrix): Matrix {
    return this.backend.wrap(() => tensorOf(W));
  }

  convolve(X: Images, { prepared, window }: Filters): Matrix {
    return this.flat((tf) =>
      tf.conv2d(this.padded(X, window), this.filters(prepared, window), [...window.stride], "valid"),
    );
  }

  convolveBack(
    X: Images,
    W: Matrix,
    window: Window,
    dY: Matrix,
    toInput: boolean,
  ): { dW: Matrix; dX?: Matrix } {
    const { count, height, width } = X;
    const channels = X.values.columns;
    const [top, left] = window.padding;
    const dy = (): Tensor4D => this.volume({ ...slidShape(X, window), values: dY });
    const dW = this.flat((tf) => {
      const filterShape = [...window.kernel, channels, W.columns];
      const attributes = { strides: [...window.stride], pad: "valid", dataFormat: "NHWC", filterShape };
      return tf
        .engine()
        .runKernel(tf.Conv2DBackpropFilter, { x: this.padded(X, window), dy: dy() }, attributes);
    });
    if (!toInput) return { dW };
    const dX = this.flat((tf) => {
      const shape: Tensor4D["shape"] = [count, height + 2 * top, width + 2 * left, channels];
      const padded = tf.conv2dTranspose(dy(), this.filters(W, window), shape, [...window.stride], "valid");
      return tf.slice(padded, [0, top, left, 0], [count, height, width, channels]);
    });
    return { dW, dX };
  }

  channelMoments(Z: Matrix): Moments {
    const [mean, variance] = this.read((tf) => {
      const moments = tf.moments(tensorOf(Z), 0);
      return [moments.mean, moments.variance];
    });
    return { mean, variance };
  }

  rectify(Z: Images, rectifier: Rectifier): Matrix {
    const { pool } = rectifier;
    return this.flat((tf) => tf.maxPool(this.activated(Z, rectifier), [...pool], [...pool], "valid"));
  }

  rectifierSums(pass: RectifierPass): [Float64Array, Float64Array] {
    return this.read((tf) => {
      const delta = this.delta(pass);
      return [tf.sum(delta, [0, 1, 2]), tf.sum(tf.mul(delta, this.volume(pass.Z)), [0, 1, 2])];
    });
  }

  rectifyBack(pass: RectifierPass, { slope, offset }: ChannelLine): Matrix {
    return this.flat((tf) =>
      tf.add(tf.mul(this.delta(pass), this.vector(pass.rectifier.scale)), this.line(pass.Z, slope, offset)),
    );
  }

  private delta({ rectifier, Z, dA }: RectifierPass): Tensor {
    const { tf } = this;
    const pool: [number, number] = [...rectifier.pool];
    const input = this.activated(Z, rectifier);
    const output = tf.maxPool(input, pool, pool, "valid");
    const dy = tf.reshape(tensorOf(dA), output.shape);
    const attributes = { filterSize: pool, strides: pool, pad: "valid" };
    const routed = tf.engine().runKernel<Tensor>(tf.MaxPoolGrad, { dy, input, output }, attributes);
    return rectifier.relu ? tf.mul(routed, tf.step(input)) : routed;
  }

  private activated(Z: Images, { scale, shift, relu }: Rectifier): Tensor4D {
    const scaled = this.line(Z, scale, shift);
    return relu ? this.tf.relu(scaled) : scaled;
  }

  private line(Z: Images, slope: ArrayLike<number>, offset: ArrayLike<number>): Tensor4D {
    return this.tf.add(this.tf.mul(this.volume(Z), this.vector(slope)), this.vector(offset));
  }

  private vector(values: ArrayLike<number>): Tensor1D {
    return this.tf.tensor1d(Float32Array.from(values));
  }

  private volume({ values, count, height, width }: Images): Tensor4D {
    return this.tf.reshape(tensorOf(values), [count, height, width, values.columns]);
  }

  /** Padding is done apart, since not every backend takes an amount of it. */
  private padded(X: Images, { padding }: Window): Tensor4D {
    const sides = [0, ...padding, 0].map((amount): [number, number] => [amount, amount]);
    return this.tf.pad(this.volume(X), sides);
  }

  private filters(W: Matrix, { kernel }: Window): Tensor4D {
    return this.tf.reshape(tensorOf(W), [...kernel, -1, W.columns]);
  }

  /** A matrix whose columns are the last of four axes. */
  private flat(compute: (tf: Tf) => Tensor4D): Matrix {
    return this.backend.wrap((tf) => {
      const result = compute(tf);
      return tf.reshape(result, [-1, result.shape[3]]) as Tensor2D;
    });
  }

  private read(compute: (tf: Tf) => [Tensor, Tensor]): [Float64Array, Float64Array] {
    const pair = this.tf.tidy(() => compute(this.tf));
    const [first, second] = pair.map((tensor) => Float64Array.from(tensor.dataSync()));
    this.tf.dispose(pair);
    return [first, second];
  }
}
