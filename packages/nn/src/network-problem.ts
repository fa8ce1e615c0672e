import type { Line, Move, Problems } from "@tenfold/optim-fmincg";
import type { Engine, Matrix } from "@tenfold/tensor-core";
import {
  backpropagate,
  layerGradient,
  layerScores,
  type BackwardPass,
  type DenseLayer,
} from "./backpropagation.js";
import type { Architecture, NetworkData } from "./network-data.js";
import { fromLayers, toLayers, unroll, weightProduct } from "./parameters.js";

/** A point, or a direction, with the first layer already applied to X. */
interface Projected {
  readonly Z1: Matrix;
  readonly upper: readonly DenseLayer[];
}

interface Trial extends Projected, BackwardPass {
  readonly step: number;
}

const matricesOf = (layers: readonly DenseLayer[]): Matrix[] => layers.flatMap(({ W, b }) => [W, b]);

/**
 * J on all the examples, as the optimiser searches it. Z₁ is linear in the first layer, so along θ + t·d it is
 * Z₁ + t·D₁: an iteration passes over X once for D₁ and once for the gradient, however many steps it tries.
 */
export class NetworkProblem implements Problems {
  private readonly engine: Engine;
  private readonly network: Architecture;
  private readonly data: NetworkData;
  private readonly lambda: number;
  private here: Projected | undefined;
  private last: Trial | undefined;
  private reached: Float64Array | undefined;
  /** The last gradient. The optimiser copies it, so one array serves every iteration. */
  private result: Float64Array | undefined;
  private search:
    { point: Float64Array; direction: Float64Array; D: Projected; attempt(step: number): Trial } | undefined;

  constructor(engine: Engine, network: Architecture, data: NetworkData, lambda: number) {
    this.engine = engine;
    this.network = network;
    this.data = data;
    this.lambda = lambda;
  }

  start([theta]: readonly Float64Array[]): { cost: number; gradient: Float64Array }[] {
    const { engine: e, network, data, lambda } = this;
    const { Z1, upper } = (this.here = this.project(theta));
    return e.tidy(() => {
      const pass = backpropagate(e, network, Z1, upper, data);
      const cost = (pass.loss + (lambda / 2) * weightProduct(theta, theta, network.sizes)) / data.m;
      return [{ cost, gradient: this.gradient(pass, theta) }];
    });
  }

  lines([{ point, direction }]: readonly Move[]): Line[] {
    const { engine: e, network, data, lambda, here } = this;
    if (!here) throw new Error("NetworkProblem: call start first.");
    const D = this.project(direction);
    const attempt = (step: number): Trial => {
      this.dropLast(true);
      return e.tidy(() => {
        const Z1 = e.addScaled(here.Z1, step, D.Z1);
        const upper = here.upper.map(({ W, b }, l) => ({
          W: e.addScaled(W, step, D.upper[l].W),
          b: e.addScaled(b, step, D.upper[l].b),
        }));
        const pass = backpropagate(e, network, Z1, upper, data);
        for (const A of [Z1, pass.delta, ...matricesOf([...upper, ...pass.gradients])]) e.keep(A);
        return (this.last = { step, Z1, upper, ...pass });
      });
    };
    this.search = { point, direction, D, attempt };

    // The penalty is a parabola in t.
    const constant = lambda * weightProduct(point, point, network.sizes);
    const linear = lambda * weightProduct(point, direction, network.sizes);
    const square = lambda * weightProduct(direction, direction, network.sizes);
    const upperDirection = matricesOf(D.upper);
    return [
      (t) => {
        const { loss, delta, gradients } = attempt(t);
        const slope = matricesOf(gradients).reduce(
          (sum, G, i) => sum + e.dot(G, upperDirection[i]),
          e.dot(delta, D.Z1),
        );
        return {
          cost: (loss + constant / 2 + t * linear + (t * t * square) / 2) / data.m,
          slope: (slope + linear + t * square) / data.m,
        };
      },
    ];
  }

  advance([step]: readonly number[]): Float64Array[] {
    if (!this.search || !this.here) throw new Error("NetworkProblem: call lines first.");
    const { point, direction, D, attempt } = this.search;
    const trial = this.last?.step === step ? this.last : attempt(step);
    const theta = along(point, step, direction, (this.reached ??= new Float64Array(point.length)));
    const gradient = this.engine.tidy(() => this.gradient(trial, theta));
    this.release(this.here);
    this.release(D);
    this.here = trial;
    this.dropLast(false);
    return [gradient];
  }

  private project(parameters: Float64Array): Projected {
    const { engine: e } = this;
    const [first, ...upper] = toLayers(e, parameters, this.network.sizes);
    const Z1 = layerScores(e, this.data.X, first);
    for (const A of matricesOf([first])) e.release(A);
    return { Z1, upper };
  }

  /** ∂J/∂θ: the summed loss's gradient, plus λ·W, over m. */
  private gradient({ delta, gradients }: BackwardPass, theta: Float64Array): Float64Array {
    const { engine: e, data, lambda } = this;
    const { sizes } = this.network;
    const gradient = fromLayers(
      e,
      [layerGradient(e, data.X, delta), ...gradients],
      sizes,
      (this.result ??= new Float64Array(theta.length)),
    );
    const layers = unroll(theta, sizes);
    unroll(gradient, sizes).forEach(({ weights, bias }, l) => {
      regularise(weights.data, layers[l].weights.data, lambda, data.m);
      regularise(bias.data, layers[l].bias.data, 0, data.m);
    });
    return gradient;
  }

  private release({ Z1, upper }: Projected): void {
    for (const A of [Z1, ...matricesOf(upper)]) this.engine.release(A);
  }

  private dropLast(withPoint: boolean): void {
    if (!this.last) return;
    if (withPoint) this.release(this.last);
    this.release({ Z1: this.last.delta, upper: this.last.gradients });
    this.last = undefined;
  }
}

function along(point: Float64Array, step: number, direction: Float64Array, into: Float64Array): Float64Array {
  for (let i = 0; i < into.length; i++) into[i] = point[i] + step * direction[i];
  return into;
}

function regularise(gradient: Float64Array, theta: Float64Array, lambda: number, m: number): void {
  for (let i = 0; i < gradient.length; i++) gradient[i] = (gradient[i] + lambda * theta[i]) / m;
}
