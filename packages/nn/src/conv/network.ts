import {
  adamStep,
  ARRAY_TYPES,
  Tensor,
  type AdamState,
  type Engine,
  type FloatArray,
  type Matrix,
} from "@tenfold/tensor-core";
import { loadBatch, stagesOf, type ConvArchitecture, type ImageBatch, type Stage } from "./architecture.js";
import { backpropagate, normParameters, shapesOf, type Backpropagation } from "./backpropagate.js";
import { join, split } from "./flat-arrays.js";
import { normalisation } from "./layers.js";
import type { ConvObjective } from "./objective.js";
import { initialState, type ConvState } from "./state.js";

export interface ConvStepOptions {
  /** Adam's learning rate for this step. */
  readonly rate: number;
  /** Filters shrink by rate·weightDecay of themselves, apart from Adam's update. Default 0. */
  readonly weightDecay?: number;
  /** A gradient whose norm is larger is scaled down to this. Default Infinity. */
  readonly clip?: number;
  /** Default 0.9. */
  readonly beta1?: number;
  /** Default 0.999. */
  readonly beta2?: number;
}

export interface ConvStep {
  /** The mean of the finite losses, before the update. If there are none it is Infinity, and nothing is updated. */
  readonly loss: number;
  readonly losses: Float64Array;
  /** Before any clipping. */
  readonly gradientNorm: number;
}

/** The weight of each batch in the running statistics, once there have been enough to average. */
const MOMENTUM = 0.02;

/** A stack of convolutional layers in training. It lives in its engine until `dispose`, or the engine closes. */
export class ConvNetwork {
  private readonly engine: Engine;
  private readonly channels: number;
  private readonly stages: Stage[];
  private readonly adam: AdamState[];
  /** For each stage, means and then variances. */
  private readonly statistics: FloatArray[];
  private steps: number;

  constructor(
    engine: Engine,
    architecture: ConvArchitecture,
    options: { seed?: number; state?: ConvState } = {},
  ) {
    this.engine = engine;
    this.channels = architecture.channels;
    this.stages = stagesOf(architecture);
    const state = options.state ?? initialState(this.stages, options.seed ?? 0);
    if (!Number.isInteger(state.steps) || state.steps < 0) {
      throw new RangeError(`ConvNetwork: state.steps must be a whole number, but is ${state.steps}.`);
    }
    this.steps = state.steps;
    const shapes = shapesOf(this.stages);
    const sizes = shapes.map(([rows, columns]) => rows * columns);
    const [parameters, mean, variance] = (["parameters", "mean", "variance"] as const).map((part) =>
      split(`ConvNetwork: state.${part}`, state[part], sizes),
    );
    const lengths = this.stages.map(({ filters }) => 2 * filters);
    this.statistics = split("ConvNetwork: state.statistics", this.joined([state.statistics]), lengths);
    this.adam = shapes.map((shape, i) => {
      const load = (parts: FloatArray[]): Matrix => engine.keep(engine.matrix(new Tensor(parts[i], shape)));
      return { parameters: load(parameters), mean: load(mean), variance: load(variance) };
    });
  }

  /** One step of Adam on the batch's mean loss. */
  train(batch: ImageBatch, objective: ConvObjective, options: ConvStepOptions): ConvStep {
    const { engine } = this;
    const { rate, weightDecay = 0, clip = Infinity, beta1 = 0.9, beta2 = 0.999 } = options;
    const fraction = (value: number): boolean => value >= 0 && value < 1;
    if (!(rate >= 0 && fraction(rate * weightDecay) && clip > 0 && fraction(beta1) && fraction(beta2))) {
      const wanted = "rate ≥ 0, clip > 0, and beta1, beta2 and rate·weightDecay in [0, 1)";
      throw new RangeError(`ConvNetwork.train needs ${wanted}, but was given ${JSON.stringify(options)}.`);
    }
    return engine.tidy(() => {
      const { losses, gradients, moments } = this.backpropagate(batch, objective);
      const usable = losses.filter((loss) => loss !== Infinity);
      if (usable.length === 0) return { loss: Infinity, losses, gradientNorm: 0 };
      const gradientNorm = Math.sqrt(gradients.reduce((sum, G) => sum + engine.dot(G, G), 0)) / usable.length;
      if (!Number.isFinite(gradientNorm)) {
        throw new RangeError(
          `ConvNetwork.train: the gradient is not finite at step ${this.steps + 1}. Lower the rate.`,
        );
      }

      const t = ++this.steps;
      const gradientScale = Math.min(1, clip / gradientNorm) / usable.length;
      const step = adamStep(t, { rate, beta1, beta2, gradientScale });
      gradients.forEach((gradient, i) => {
        if (weightDecay > 0 && i % 2 === 0) this.shrink(i, rate * weightDecay);
        engine.adam(this.adam[i], gradient, step);
      });
      const weight = Math.max(MOMENTUM, 1 / t);
      this.statistics.forEach((running, i) => {
        const latest = moments[i] ? join(Float64Array, [moments[i].mean, moments[i].variance]) : [];
        for (let j = 0; j < latest.length; j++) running[j] += weight * (latest[j] - running[j]);
      });
      return { loss: usable.reduce((sum, loss) => sum + loss) / usable.length, losses, gradientNorm };
    });
  }

  /** Each image's loss, and the gradient of the finite ones' sum, laid out as `state().parameters`. Nothing changes. */
  gradient(batch: ImageBatch, objective: ConvObjective): { losses: Float64Array; gradient: FloatArray } {
    return this.engine.tidy(() => {
      const { losses, gradients } = this.backpropagate(batch, objective);
      return { losses, gradient: this.joined(gradients.map((G) => this.engine.read(G).data)) };
    });
  }

  /** A copy, in the engine's float type. */
  state(): ConvState {
    const read = (part: keyof AdamState): FloatArray =>
      this.joined(this.adam.map((state) => this.engine.read(state[part]).data));
    const [parameters, mean, variance] = [read("parameters"), read("mean"), read("variance")];
    return { steps: this.steps, parameters, mean, variance, statistics: this.joined(this.statistics) };
  }

  /** The weights for a `ConvPredictor`: each layer's filters, then its bias, with the running statistics folded in. */
  folded(): Float32Array {
    const { engine } = this;
    const parts = this.stages.flatMap(({ filters, norm }, i) => {
      const W = engine.read(this.adam[2 * i].parameters).data;
      const row = normParameters(engine, this.adam[2 * i + 1].parameters, filters);
      if (!norm) return [W, row.beta];
      const running = Float64Array.from(this.statistics[i]);
      const { scale, shift } = normalisation(row, {
        mean: running.slice(0, filters),
        variance: running.slice(filters),
      });
      return [W.map((weight, j) => weight * scale[j % filters]), shift];
    });
    return join(Float32Array, parts);
  }

  dispose(): void {
    for (const A of this.adam.flatMap(Object.values)) this.engine.release(A);
  }

  private backpropagate(batch: ImageBatch, objective: ConvObjective): Backpropagation {
    const parameters = this.adam.map((state) => state.parameters);
    return backpropagate(
      this.engine,
      this.stages,
      parameters,
      loadBatch(this.engine, batch, this.channels),
      objective,
    );
  }

  private shrink(index: number, fraction: number): void {
    const { engine } = this;
    const { parameters } = this.adam[index];
    this.adam[index] = {
      ...this.adam[index],
      parameters: engine.keep(engine.addScaled(parameters, -fraction, parameters)),
    };
    engine.release(parameters);
  }

  private joined(parts: ArrayLike<number>[]): FloatArray {
    return join<FloatArray>(ARRAY_TYPES[this.engine.dtype], parts);
  }
}
