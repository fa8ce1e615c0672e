import { ConvNetwork, ctcObjective } from "@tenfold/nn";
import { withEngine, type EngineOptions } from "@tenfold/tensor-core";
import { HEIGHT } from "../../../packages/reader/src/recognise/input.js";
import { anyBatch, ROW_WIDTH, ROWS } from "./batch.js";
import { Chance } from "./chance.js";
import { loadCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { adamSettings, ARCHITECTURE, CLEAR_MARKS_FROM } from "./recipe.js";
import type { Sources } from "./synthesis/hand.js";

export interface TrainOptions extends EngineOptions {
  seed: number;
  steps: number;
  checkpoint: string;
  /** Steps between checkpoints. */
  every: number;
  onCheckpoint?(progress: { step: number; loss: number }): void;
}

/** Trains from the checkpoint, or from the seed where there is none, and returns the folded weights. */
export async function train(sources: Sources, options: TrainOptions): Promise<Float32Array> {
  const { seed, steps, checkpoint, every } = options;
  const saved = loadCheckpoint(checkpoint);
  if (saved && saved.seed !== seed) {
    throw new Error(
      `${checkpoint} was trained from seed ${saved.seed}, not ${seed}. Name another checkpoint.`,
    );
  }
  return withEngine(
    { engine: options.engine, threads: options.threads, dtype: "float32" },
    async (engine) => {
      const network = new ConvNetwork(engine, ARCHITECTURE, saved ? { state: saved.state } : { seed });
      let losses: number[] = [];
      for (let step = saved?.state.steps ?? 0; step < steps;) {
        // A batch depends on its step alone, so a resumed run matches an unbroken one.
        const { pixels, labels } = anyBatch(
          sources,
          new Chance(seed * 2 ** 32 + step),
          step >= CLEAR_MARKS_FROM,
        );
        const batch = { data: pixels, count: ROWS, height: HEIGHT, width: ROW_WIDTH };
        losses.push(network.train(batch, ctcObjective(labels), adamSettings(step, steps)).loss);
        if (++step % every !== 0 && step < steps) continue;
        saveCheckpoint(checkpoint, { seed, state: network.state() });
        options.onCheckpoint?.({ step, loss: losses.reduce((sum, loss) => sum + loss) / losses.length });
        losses = [];
      }
      return network.folded();
    },
  );
}
