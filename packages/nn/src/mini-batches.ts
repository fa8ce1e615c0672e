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
  private readonly objective: Objective;
  private readonly withDropout: Objective;
  private readonly first: DenseLayer<Matrix | PackedWeights>;
  private readonly upper: DenseLayer[];
  private upcoming: Batch | undefined;

  constructor({ objective, settings: { dropout }, random, start }: Training) {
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

  /** The summed loss of any parameters on these rows, without dropout. */
  async loss(parameters: Float64Array, rows: Int32Array): Promise<number> {
    const { objective } = this;
    const { engine: e } = objective;
    const [first, ...upper] = toLayers(e, parameters, objective.sizes);
    let sum = 0;
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      sum += e.tidy(() => {
        const { X, Y, weights } = selectBatch(objective, rows.subarray(start, start + BLOCK_ROWS));
        const { scores } = forward(e, objective, layerScores(e, X, first), upper);
        return e.crossEntropy(objective.output, scores, Y, weights).loss;
      });
      await pauseIfDue();
    }
    for (const { W, b } of [first, ...upper]) [W, b].forEach((A) => e.release(A));
    return sum;
  }
}
