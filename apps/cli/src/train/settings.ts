import type { Fit, Labels } from "@tenfold/classifier";
import type { LogisticOptions } from "@tenfold/logreg";
import type { Activation, EngineOptions, Examples, Output } from "@tenfold/tensor-core";
import { UsageError } from "../exit.js";

/** The options of `train` that shape the fit. What is absent takes the library's default. */
export interface Settings extends EngineOptions {
  readonly model?: "softmax" | "ova" | "mlp";
  readonly lambda?: number | "cv";
  readonly l1Ratio?: number;
  readonly threshold?: number;
  readonly solver?: "adam" | "lbfgs" | "fmincg";
  readonly maxIterations?: number;
  readonly balanced?: boolean;
  readonly seed?: number;
  readonly hidden?: number[];
  readonly activation?: Activation;
  readonly output?: Output;
  readonly epochs?: number;
  readonly batch?: number;
  readonly learningRate?: number;
  readonly dropout?: number;
  readonly earlyStopping?: boolean;
}

export type Fitter = (
  X: Examples,
  y: Labels,
  options: Pick<LogisticOptions, "signal" | "onProgress" | "encodeFold">,
) => Promise<Fit>;

/** The fit that the settings ask for. An option that would have no effect is refused, never ignored. */
export async function fitterFor(settings: Settings): Promise<Fitter> {
  const fitter = await libraryFit(settings);
  const { threshold } = settings;
  if (threshold === undefined) return fitter;
  return async (...given) => {
    const fit = await fitter(...given);
    return { ...fit, model: fit.model.with({ threshold }) };
  };
}

async function libraryFit(settings: Settings): Promise<Fitter> {
  const { engine, threads, seed, maxIterations, lambda, l1Ratio, solver, balanced } = settings;
  const { hidden, activation, output, epochs, batch, learningRate, dropout, earlyStopping } = settings;
  const shared = {
    engine,
    threads,
    seed,
    maxIterations,
    classWeights: balanced ? ("balanced" as const) : undefined,
  };
  const adam = { epochs, batch, learningRate, dropout, earlyStopping };
  const network = { hidden, activation, output, ...adam };
  const { model = hidden ? "mlp" : "softmax" } = settings;

  if (model === "mlp") {
    if (lambda === "cv")
      throw new UsageError("--lambda cv is for --model softmax and ova. Give a network a number.");
    refuse({ l1Ratio }, "--model softmax or ova");
    if (solver !== undefined && solver !== "adam") refuse(adam, "--solver adam");
    const { fitNetwork } = await import("@tenfold/nn");
    return (X, y, options) => fitNetwork(X, y, { ...shared, ...network, lambda, solver, ...options });
  }
  refuse(network, "--model mlp");
  if (solver === "adam") throw new UsageError("--solver adam needs --model mlp.");
  if (solver === "fmincg" && l1Ratio) refuse({ l1Ratio }, "--solver lbfgs");
  const { fitLogistic } = await import("@tenfold/logreg");
  return (X, y, options) => fitLogistic(X, y, { ...shared, model, lambda, l1Ratio, solver, ...options });
}

function refuse(options: object, needed: string): void {
  const [name] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (name) throw new UsageError(`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()} needs ${needed}.`);
}
