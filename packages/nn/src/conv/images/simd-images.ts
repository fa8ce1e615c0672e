import type { Matrix } from "@tenfold/tensor-core";
import { dense } from "@tenfold/tensor-core/internal";
import {
  pixelsOf,
  poolWindow,
  slidShape,
  type ChannelLine,
  type ImageBackend,
  type Images,
  type Moments,
  type Rectifier,
  type RectifierPass,
} from "./images.js";
import { SimdConvolution } from "./simd-convolution.js";

/** Values in a chunk that is worth handing to another thread. */
const CHUNK = 32_768;

/** The arguments that open each kernel of pool.ts. */
type Frame = [number, number, number, number, number, floor: number, terms: number, z: number];

export class SimdImages extends SimdConvolution implements ImageBackend {
  channelMoments(Z: Matrix): Moments {
    const { address, rows, columns } = dense(Z);
    const grain = Math.ceil(CHUNK / Math.max(16, columns));
    const [sum, squares] = this.sums(Math.ceil(rows / grain), columns, (sums, row) =>
      this.machine.parallel("channelSums", rows, grain, grain, sums, row, address, columns),
    );
    const origin = this.machine.floats(address, columns);
    return {
      mean: sum.map((_, c) => origin[c] + sum[c] / rows),
      variance: sum.map((_, c) => Math.max(0, squares[c] / rows - (sum[c] / rows) ** 2)),
    };
  }

  rectify(Z: Images, rectifier: Rectifier): Matrix {
    return this.framed(Z, rectifier, [], (bands, grain, frame) => {
      const A = this.backend.empty(pixelsOf(slidShape(Z, poolWindow(rectifier.pool))), Z.values.columns);
      this.machine.parallel("rectify", bands, grain, ...frame, A.address);
      return A;
    });
  }

  rectifierSums({ rectifier, Z, A, dA }: RectifierPass): [Float64Array, Float64Array] {
    const [a, da] = [dense(A).address, dense(dA).address];
    return this.framed(Z, rectifier, [], (bands, grain, frame) =>
      this.sums(Math.ceil(bands / grain), A.columns, (sums, row) =>
        this.machine.parallel("rectifierSums", bands, grain, ...frame, a, da, grain, sums, row),
      ),
    );
  }

  rectifyBack({ rectifier, Z, A, dA }: RectifierPass, { slope, offset }: ChannelLine): Matrix {
    const [a, da] = [dense(A).address, dense(dA).address];
    return this.framed(Z, rectifier, [slope, offset], (bands, grain, frame) => {
      // Pixels that no window covers get the linear part alone.
      const dZ =
        Z.height % rectifier.pool[0] || Z.width % rectifier.pool[1]
          ? this.rectify(Z, { scale: slope, shift: offset, relu: false, pool: [1, 1] })
          : this.backend.empty(Z.values.rows, Z.values.columns);
      this.machine.parallel("rectifyBack", bands, grain, ...frame, a, da, dense(dZ).address);
      return dZ;
    });
  }

  /** Sets up a kernel of pool.ts, with any `more` terms after the scale and the shift. */
  private framed<Result>(
    { values, count, height, width }: Images,
    { scale, shift, relu, pool }: Rectifier,
    more: ArrayLike<number>[],
    run: (bands: number, grain: number, frame: Frame) => Result,
  ): Result {
    const { machine } = this;
    const { address, columns } = dense(values);
    const terms = [scale, shift, ...more];
    return machine.heap.borrow(terms.length * columns * machine.bytes, (at) => {
      const view = machine.floats(at, terms.length * columns);
      terms.forEach((term, i) => view.set(term, i * columns));
      const frame: Frame = [height, width, columns, ...pool, relu ? 0 : -Infinity, at, address];
      return run(count * Math.floor(height / pool[0]), Math.ceil(CHUNK / (pool[0] * width * columns)), frame);
    });
  }

  /** Gives each chunk two rows of zeros to add to, then adds up the chunks in float64, in order. */
  private sums(
    chunks: number,
    channels: number,
    run: (sums: number, row: number) => void,
  ): [Float64Array, Float64Array] {
    const { machine } = this;
    const row = 16 * Math.ceil(channels / 16);
    return machine.heap.borrow(2 * chunks * row * machine.bytes, (address) => {
      const parts = machine.floats(address, 2 * chunks * row).fill(0);
      run(address, row * machine.bytes);
      const [first, second] = [new Float64Array(channels), new Float64Array(channels)];
      for (let at = 0; at < parts.length; at += 2 * row) {
        for (let c = 0; c < channels; c++) {
          first[c] += parts[at + c];
          second[c] += parts[at + row + c];
        }
      }
      return [first, second];
    });
  }
}
