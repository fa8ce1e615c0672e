import {
  ConvNetwork,
  type ConvArchitecture,
  type ConvObjective,
  type ConvState,
  type ImageBatch,
} from "@tenfold/nn";
import { withEngine, type Engine, type EngineOptions } from "@tenfold/tensor-core";
import { Chance } from "./chance.js";
import { loadCheckpoint, saveCheckpoint } from "./checkpoint.js";
import type { Sources } from "./synthesis/hand.js";

export interface Batch {
  images: ImageBatch;
  objective: ConvObjective;
}

/** Adam's rate warms up to `rate`, holds until the share `decayFrom` of the steps, and then falls to zero. */
interface Cycle {
  steps: number;
  rate: number;
  decayFrom: number;
}

/** How one network is trained. */
export interface Recipe {
  architecture: ConvArchitecture;
  cycles: readonly Cycle[];
  /** The largest norm of a gradient. */
  clip: number;
  batch(sources: Sources, chance: Chance): Batch;
  /** The state to start from, given a sample of the input. Without this, the weights start at random. */
  start?(engine: Engine, sample: ImageBatch): ConvState;
}

export interface TrainOptions extends EngineOptions {
  seed: number;
  /** Where to stop. Default: at the end of the last cycle. */
  steps?: number;
  checkpoint: string;
  /** Steps between checkpoints. */
  every: number;
  onCheckpoint?(progress: { step: number; loss: number }): void;
}

const WARM_UP = 200;

export const stepsOf = ({ cycles }: Recipe): number => cycles.reduce((sum, { steps }) => sum + steps, 0);

function rateAt(step: number, [{ steps, rate, decayFrom }, ...later]: readonly Cycle[]): number {
  if (step >= steps) return rateAt(step - steps, later);
  return rate * Math.min(1, (step + 1) / WARM_UP, (steps - step) / (steps * (1 - decayFrom)));
}

/** Trains from the checkpoint, or from the start where there is none, and returns the folded weights. */
export async function train(recipe: Recipe, sources: Sources, options: TrainOptions): Promise<Float32Array> {
  const { architecture, cycles, clip } = recipe;
  const steps = Math.min(options.steps ?? Infinity, stepsOf(recipe));
  const { seed, checkpoint, every } = options;
  const saved = loadCheckpoint(checkpoint);
  if (saved && saved.seed !== seed) {
    throw new Error(
      `${checkpoint} was trained from seed ${saved.seed}, not ${seed}. Name another checkpoint.`,
    );
  }
  // A batch depends on its step alone, so a resumed run matches an unbroken one.
  const batchAt = (step: number): Batch => recipe.batch(sources, new Chance(seed * 2 ** 32 + step));
  return withEngine(
    { engine: options.engine, threads: options.threads, dtype: "float32" },
    async (engine) => {
      const state = saved?.state ?? recipe.start?.(engine, batchAt(0).images);
      const network = new ConvNetwork(engine, architecture, { seed, state });
      let losses: number[] = [];
      for (let step = state?.steps ?? 0; step < steps;) {
        const { images, objective } = batchAt(step);
        const rate = rateAt(step, cycles);
        losses.push(network.train(images, objective, { rate, clip, weightDecay: 0.04, beta2: 0.99 }).loss);
        if (++step % every !== 0 && step < steps) continue;
        saveCheckpoint(checkpoint, { seed, state: network.state() });
        options.onCheckpoint?.({ step, loss: losses.reduce((sum, loss) => sum + loss) / losses.length });
        losses = [];
      }
      return network.folded();
    },
  );
}
