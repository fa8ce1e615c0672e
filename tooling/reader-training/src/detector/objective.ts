import type { ConvObjective } from "@tenfold/nn";
import { Tensor } from "@tenfold/tensor-core";
import { CHANNEL, CHANNELS } from "../../../../packages/reader/src/detect/channels.js";

/** How much each channel's loss counts. */
const WEIGHTS: Record<keyof typeof CHANNEL, number> = {
  core: 1,
  sideways: 0.4,
  word: 0.3,
  light: 0.2,
  height: 2,
  below: 2.5,
  start: 0.8,
  end: 0.8,
  angle: 1.5,
};
const weights = Object.entries(CHANNEL)
  .sort(([, a], [, b]) => a - b)
  .map(([name]) => WEIGHTS[name as keyof typeof CHANNEL]);

/** Smaller errors in a measure are squared. */
const HUBER = 0.08;

/**
 * Cross-entropy on the channels that are log-odds, which come first, and Huber's loss on the measures, summed over an
 * image's cells. `scale` multiplies both. A target of NaN costs nothing.
 */
export function detectorObjective(targets: Float32Array, scale: number): ConvObjective {
  return (engine, { values, count }) => {
    const scores = engine.read(values).data;
    const losses = new Float64Array(count);
    const gradient = new Float64Array(scores.length);
    for (let i = 0; i < scores.length; i++) {
      const [z, target] = [scores[i], targets[i]];
      if (Number.isNaN(target)) continue;
      const weight = scale * weights[i % CHANNELS];
      const image = Math.floor((i * count) / scores.length);
      if (i % CHANNELS < CHANNEL.height) {
        losses[image] += weight * (Math.max(z, 0) - z * target + Math.log1p(Math.exp(-Math.abs(z))));
        const error = 1 / (1 + Math.exp(-z)) - target;
        // Subnormal numbers would slow the whole backward pass.
        gradient[i] = Math.abs(error) < 1e-9 ? 0 : weight * error;
      } else {
        const slope = Math.max(-1, Math.min(1, (z - target) / HUBER));
        losses[image] += weight * slope * (z - target - (slope * HUBER) / 2);
        gradient[i] = weight * slope;
      }
    }
    return { losses, gradient: engine.matrix(new Tensor(gradient, [values.rows, CHANNELS])) };
  };
}
