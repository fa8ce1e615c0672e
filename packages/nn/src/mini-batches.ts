// The objective, as Adam descends it. The parameters never leave the engine: each layer's step takes its Aᵀ·δ from
// backpropagation, and adds the penalty's gradient in the same kernel.
import { forward, layerScores, type DenseLayer } from "@tenfold/classifier/internal";
import { pauseIfDue } from "@tenfold/optim-fmincg";
import { adamOnProduct, adamState, adamStep, dropoutMask } from "@tenfold/tensor-core";
import type { AdamState, Held, Matrix, PackedWeights } from "@tenfold/tensor-core";
import { selectBatch, type Batch, type Objective } from "./network-data.js";
import { backpropagate } from "./objective.js";
import { fromLayers, toLayers, unroll } from "./parameters.js";
import type { Training } from "./training.js";

/** Rows that are scored at a time, so that memory does not grow with the data. */
const BLOCK_ROWS = 1024;

const matricesOf = (batch?: Batch): Held[] => (batch ? [batch.X, batch.Y, batch.weights ?? batch.Y] : []);

/** A network that lives in the engine, and learns from one batch of rows after another. */
export class MiniBatches {
  steps = 0;
  readonly states: { W: AdamState<Matrix | PackedWeights>; b: AdamState }[];
  private readonly training: Training;
  private readonly objective: Objective;
  private readonly withDropout: Objective;
  private readonly first: DenseLayer<Matrix | PackedWeights>;
  private readonly upper: DenseLayer[];
  private upcoming: Batch | undefined;

  constructor(training: Training, start: Float64Array) {
    const { objective, random } = (this.training = training);
    const { dropout } = training.settings;
    const { engine: e, data, sizes } = (this.objective = objective);
    const mask = (A: Matrix): Matrix => dropoutMask(e, A.rows, A.columns, dropout, random.integer(2 ** 31));
    this.withDropout = { ...objective, dropout: dropout > 0 ? mask : undefined };
    const [first, ...upper] = unroll(start, sizes);
    const firstState = { W: adamState(e, first.weights, data.X.kind && data.X), b: adamState(e, first.bias) };
    const upperStates = upper.map(({ weights, bias }) => ({
      W: adamState(e, weights),
      b: adamState(e, bias),
    }));
    this.states = [firstState, ...upperStates];
    this.first = { W: firstState.W.parameters, b: firstState.b.parameters };
    this.upper = upperStates.map(({ W, b }) => ({ W: W.parameters, b: b.parameters }));
  }

  /** A pass over these rows, in a new order, at the rate for each step. Returns the mean loss that its batches met. */
  async epoch(rows: Int32Array, rate: (step: number) => number): Promise<number> {
    const { objective, settings, random, signal } = this.training;
    const { batch } = settings;
    const order = random.permutation(rows.length).map((i) => rows[i]);
    let loss = 0;
    for (let first = 0; first < rows.length && !signal?.aborted; first += batch) {
      const next = first + batch < rows.length ? order.subarray(first + batch, first + 2 * batch) : undefined;
      loss += this.step(order.subarray(first, first + batch), next, rate(this.steps));
      const pause = pauseIfDue();
      if (pause) await pause;
    }
    return loss / (rows.length * (objective.data.m / objective.data.X.rows));
  }

  /** One step of Adam on these rows. Returns their summed loss before it. `next` are the next step's rows, if known. */
  step(rows: Int32Array, next: Int32Array | undefined, rate: number): number {
    const { objective, states } = this;
    const { engine: e, data, lambda } = objective;
    const gradientScale = data.X.rows / (data.m * rows.length);
    const biasStep = adamStep(++this.steps, { rate, gradientScale });
    const weightStep = { ...biasStep, penalty: lambda / data.m };
    return e.tidy(() => {
      const batch = this.upcoming ?? selectBatch(objective, rows);
      const Z1 = layerScores(e, batch.X, this.first);
      // The upper layers are often too small to share, so other threads fetch the next batch meanwhile.
      this.upcoming = next && selectBatch(objective, next, { ahead: true });
      const { loss, flows } = backpropagate(this.withDropout, batch, Z1, this.upper);
      for (let l = flows.length - 1; l >= 0; l--) {
        e.adam(states[l].b, e.columnSums(flows[l].delta), biasStep);
        adamOnProduct(e, states[l].W, flows[l].A, flows[l].delta, weightStep);
      }
      for (const A of matricesOf(batch)) e.release(A);
      for (const A of matricesOf(this.upcoming)) e.keep(A);
      return loss;
    });
  }

  /** A copy of the parameters as they stand. */
  parameters(): Float64Array {
    return fromLayers(this.objective.engine, [this.first, ...this.upper], this.objective.sizes);
  }
}

export const allRows = ({ data }: Objective): Int32Array => new Int32Array(data.X.rows).map((_, i) => i);

/** The summed loss of any parameters on these rows, without dropout, with the scores multiplied by each factor. */
export async function summedLosses(
  objective: Objective,
  parameters: Float64Array,
  rows = allRows(objective),
  factors: readonly number[] = [1],
): Promise<number[]> {
  const { engine: e, output } = objective;
  const [first, ...upper] = toLayers(e, parameters, objective.sizes);
  const sums = factors.map(() => 0);
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    e.tidy(() => {
      const { X, Y, weights } = selectBatch(objective, rows.subarray(start, start + BLOCK_ROWS));
      const { scores } = forward(e, objective, layerScores(e, X, first), upper);
      factors.forEach((factor, f) => {
        sums[f] += e.crossEntropy(output, e.addScaled(scores, factor - 1, scores), Y, weights).loss;
      });
    });
    await pauseIfDue();
  }
  for (const { W, b } of [first, ...upper]) [W, b].forEach((A) => e.release(A));
  return sums;
}
