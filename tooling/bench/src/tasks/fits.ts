import { accuracy, type Fit, type Model } from "@tenfold/classifier";
import { fitLogistic } from "@tenfold/logreg";
import { fitNetwork } from "@tenfold/nn";
import { withEngine, withSimd, type Examples, type Tensor } from "@tenfold/tensor-core";
import type { Job, Result } from "../job.js";
import { load, loadExamples, timed } from "./measure.js";

async function scored(job: Job, fit: (X: Tensor, y: Uint8Array) => Promise<Fit<number>>): Promise<Result> {
  const data = load(job.data);
  const [result, { model }] = await timed(() => fit(data.X, data.y));
  const { X, y } = job.test ? load(job.test) : data;
  return { ...result, accuracy: accuracy(y, model.predict(X)) };
}

export const ex3 = (job: Job): Promise<Result> =>
  scored(job, (X, y) =>
    fitLogistic(X, y, { model: "ova", solver: "fmincg", lambda: 0.1, maxIterations: 50 }),
  );

export const ex4 = (job: Job): Promise<Result> =>
  scored(job, (X, y) =>
    fitNetwork(X, y, {
      hidden: [25],
      activation: "sigmoid",
      output: "sigmoid",
      solver: "fmincg",
      lambda: 1,
      maxIterations: 50,
    }),
  );

export const cv = (job: Job): Promise<Result> => scored(job, (X, y) => fitLogistic(X, y, { lambda: "cv" }));

export async function network(job: Job): Promise<Result> {
  const { hidden, epochs, batch, engine } = job;
  // Loading TensorFlow.js is an import, which no contender's time includes.
  if (engine === "tfjs") await withEngine({ engine }, () => {});
  return scored(job, (X, y) => fitNetwork(X, y, { hidden, epochs, batch, engine }));
}

export async function logistic({ data, model, lambda = 1, l1Ratio = 0, tolerance }: Job): Promise<Result> {
  const { X, y } = loadExamples(data);
  const [result, fit] = await timed(() => fitLogistic(X, y, { model, lambda, l1Ratio, tolerance }));
  return { ...result, cost: costOf(fit.model, X, y, lambda, l1Ratio) };
}

/** J in float64, from the model alone, so that the solver's own account is not taken on trust. */
function costOf(
  { layers: [{ weights, bias }], output }: Model<number>,
  X: Examples,
  y: Uint8Array,
  lambda: number,
  l1Ratio: number,
): number {
  const outputs = bias.rows;
  return withSimd({}, (e) => {
    const W = e.matrix(weights);
    const Y = new Uint8Array(y.length * outputs).map((_, i) =>
      Number(y[Math.floor(i / outputs)] === (outputs === 1 ? 1 : i % outputs)),
    );
    const Z = e.matmul(e.examples(X), W, { bias: e.matrix(bias) });
    const { loss } = e.crossEntropy(output, Z, e.matrix({ data: Y, shape: [y.length, outputs] }));
    const penalty = ((1 - l1Ratio) / 2) * e.dot(W, W) + l1Ratio * weights.map(Math.abs).sum();
    return (loss + lambda * penalty) / y.length;
  });
}
