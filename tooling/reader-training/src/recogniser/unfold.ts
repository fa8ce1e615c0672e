import {
  addBias,
  batchNorm,
  convolution,
  foldedSizes,
  type ConvState,
  type ImageBatch,
  type Images,
} from "@tenfold/nn";
import { Tensor, type Engine } from "@tenfold/tensor-core";
import { unpack, type PackedNetwork } from "../../../../packages/reader/src/networks/packed.js";

/** Normalisation makes a filter's size arbitrary, but Adam's steps are not scaled to it. Training settles near this. */
const FILTER_RMS = 0.09;
/** A new class starts out with this score, which is too low to be read. */
const UNSEEN = -6;

/**
 * A state from which a packed network can train on, with its last layer widened to `classes`. Batch normalisation is
 * put back so that it changes nothing on `sample`: if z = W·x has mean μ and deviation σ there, then γ = σ and β = b + μ.
 */
export function unfold(
  engine: Engine,
  network: PackedNetwork,
  classes: number,
  sample: ImageBatch,
): ConvState {
  const { layers } = network.architecture;
  const folded = unpack(network);
  const [parameters, statistics]: number[][][] = [[], []];
  engine.tidy(() => {
    const { data, ...shape } = sample;
    let X: Images = { ...shape, values: engine.matrix(new Tensor(data, [data.length, 1])) };
    let at = 0;
    foldedSizes(network.architecture).forEach(({ filters: size, bias: count }, i) => {
      const [W, bias] = [folded.subarray(at, (at += size)), folded.subarray(at, (at += count))];
      if (i === layers.length - 1) {
        const widened = (row: Float32Array, fill: number): number[] =>
          Array.from({ length: classes }, (_, c) => row[c] ?? fill);
        for (let row = 0; row < size; row += count) parameters.push(widened(W.subarray(row, row + count), 0));
        parameters.push(widened(bias, UNSEEN));
        statistics.push(new Array<number>(2 * classes).fill(0));
        return;
      }
      const Z = convolution(engine, X, engine.matrix(new Tensor(W, [size / count, count])), layers[i]).output;
      const { mean, variance } = batchNorm(engine, Z, { gamma: bias, beta: bias }).moments;
      const squares = new Float64Array(count).fill(1e-12);
      W.forEach((weight, j) => (squares[j % count] += weight ** 2));
      const gain = squares.map((sum) => FILTER_RMS / Math.sqrt((sum * count) / size));
      parameters.push(
        Array.from(W, (weight, j) => weight * gain[j % count]),
        Array.from(mean, (value, c) => bias[c] + value),
        Array.from(variance, Math.sqrt),
      );
      statistics.push(
        Array.from(mean, (value, c) => value * gain[c]),
        Array.from(variance, (value, c) => value * gain[c] ** 2),
      );
      X = addBias(engine, Z, bias, { relu: true, pool: layers[i].pool }).output;
    });
  });
  const flat = Float32Array.from(parameters.flat());
  const zeros = new Float32Array(flat.length);
  return {
    steps: 0,
    parameters: flat,
    mean: zeros,
    variance: zeros,
    statistics: Float32Array.from(statistics.flat()),
  };
}
