import { toMatrix, type Tensor } from "@tenfold/tensor-core";

/**
 * A 400-25-10 network in the course's form, trained by Tenfold on the course's digits with λ = 3.
 * These are not the course's own weights, so their costs differ a little from those that it publishes.
 */
export async function bundledWeights(): Promise<{ Theta1: Tensor; Theta2: Tensor }> {
  const { Theta1, Theta2 } = (await import("./generated/weights.js")).default;
  return { Theta1: toMatrix(Theta1), Theta2: toMatrix(Theta2) };
}
