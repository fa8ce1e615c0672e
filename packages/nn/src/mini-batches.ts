import { pauseIfDue } from "@tenfold/optim-fmincg";
import type { AdamState, Matrix } from "@tenfold/tensor-core";
import { backpropagate, forward, layerScores, type DenseLayer, type Units } from "./backpropagation.js";
import { selectBatch, type Batch } from "./network-data.js";
import { fromLayers, toLayers, unroll } from "./parameters.js";
import type { Training } from "./training.js";

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

/** Rows that are scored at a time, so that memory does not grow with the data. */
const BLOCK_ROWS = 1024;

const matricesOf = (batch?: Batch): Matrix[] => (batch ? [batch.X, batch.Y, batch.weights ?? batch.Y] : []);

/** A network that lives in the engine, and learns from one batch of rows after another. */
export class MiniBatches {
  steps = 0;
  private readonly training: Training;
  private readonly units: Units;
  private readonly first: DenseLayer;
  private readonly upper: DenseLayer[];
  private readonly states: Record<keyof DenseLayer, AdamState>[];
  private upcoming: Batch | undefined;

  constructor(training: Training) {
    const { engine: e, network, data, settings, random } = training;
    const mask = (A: Matrix): Matrix =>
      e.dropoutMask(A.rows, A.columns, settings.dropout, random.integer(2 ** 31));
    this.training = training;
    this.units = { ...network, dropout: settings.dropout > 0 ? mask : undefined };
    this.states = unroll(training.start, network.sizes).map(({ weights, bias }, l) => ({
      W: e.adamState(weights, l === 0 ? data.X : undefined),
      b: e.adamState(bias),
    }));
    const [first, ...upper] = this.states.map(({ W, b }) => ({ W: W.parameters, b: b.parameters }));
    this.first = first;
    this.upper = upper;
  }

  /** One step of Adam on these rows. Returns their summed loss before it. `next` are the next step's rows, if known. */
  step(rows: Int32Array, next: Int32Array | undefined, learningRate: number): number {
    const { engine: e, data, settings } = this.training;
    const { first, upper, states } = this;
    const t = ++this.steps;
    const rate = (learningRate * Math.sqrt(1 - BETA2 ** t)) / (1 - BETA1 ** t);
    const gradientScale = data.X.rows / (data.m * rows.length);
    const weightStep = {
      rate,
      beta1: BETA1,
      beta2: BETA2,
      epsilon: EPSILON,
      gradientScale,
      penalty: settings.lambda / data.m,
    };
    const biasStep = { ...weightStep, penalty: 0 };
    return e.tidy(() => {
      const batch = this.upcoming ?? selectBatch(e, data, rows);
      const Z1 = layerScores(e, batch.X, first);
      // The upper layers are often too small to share, so other threads fetch the next batch meanwhile.
      this.upcoming = next && selectBatch(e, data, next, { ahead: true });
      const { loss, delta, gradients } = backpropagate(e, this.units, Z1, upper, batch);
      gradients.forEach(({ W, b }, l) => {
        e.adam(states[l + 1].W, W, weightStep);
        e.adam(states[l + 1].b, b, biasStep);
      });
      e.adam(states[0].b, e.columnSums(delta), biasStep);
      e.adamOnProduct(states[0].W, batch.X, delta, weightStep);
      for (const A of matricesOf(batch)) e.release(A);
      for (const A of matricesOf(this.upcoming)) e.keep(A);
      return loss;
    });
  }

  /** A copy of the parameters as they stand. */
  parameters(): Float64Array {
    const { engine, network, start } = this.training;
    return fromLayers(engine, [this.first, ...this.upper], network.sizes, new Float64Array(start.length));
  }

  /** The summed loss of any parameters on these rows, without dropout. */
  async loss(parameters: Float64Array, rows: Int32Array): Promise<number> {
    const { engine: e, network, data } = this.training;
    const [first, ...upper] = toLayers(e, parameters, network.sizes);
    let sum = 0;
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      sum += e.tidy(() => {
        const { X, Y, weights } = selectBatch(e, data, rows.subarray(start, start + BLOCK_ROWS));
        const { scores } = forward(e, network, layerScores(e, X, first), upper);
        return e.crossEntropy(network.output, scores, Y, weights).loss;
      });
      await pauseIfDue();
    }
    for (const { W, b } of [first, ...upper]) [W, b].forEach((A) => e.release(A));
    return sum;
  }
}
