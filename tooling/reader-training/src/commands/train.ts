import { openEngine } from "@tenfold/tensor-core";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Recogniser } from "../../../../packages/reader/src/recognise/recogniser.js";
import { calibrate } from "../calibrate.js";
import { pack, toModule } from "../pack.js";
import { ARCHITECTURE, SEED, STEPS } from "../recipe.js";
import { heldOutSources, trainingSources } from "../sources.js";
import { train } from "../train.js";
import { wholeNumber, withData } from "./options.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const command = withData("train", "Train and calibrate the reader's network. Run it again to resume.")
  .option("--steps <n>", "steps in all", wholeNumber, STEPS)
  .option("--seed <n>", "seed of the first weights and of every batch", wholeNumber, SEED)
  .option("--threads <n>", "threads to train on", wholeNumber)
  .option("--checkpoint <file>", "where progress is kept", here("../../.cache/checkpoint.bin"))
  .option("--out <file>", "the module to write", here("../../../../packages/reader/src/recognise/weights.ts"))
  .parse();
const [data] = command.args;
const options = command.opts<{
  steps: number;
  seed: number;
  threads?: number;
  checkpoint: string;
  out: string;
}>();

const folded = await train(await trainingSources(data), {
  ...options,
  engine: "simd",
  every: 250,
  onCheckpoint: ({ step, loss }) =>
    console.error(
      `step ${step} of ${options.steps}, loss ${loss.toFixed(3)}, ${Math.round(process.uptime())} s`,
    ),
});
const model = pack(ARCHITECTURE, folded);
const recogniser = new Recogniser(await openEngine({ engine: "simd", dtype: "float32" }), model);
const calibration = await calibrate(recogniser, await heldOutSources(data));
recogniser.dispose();
writeFileSync(options.out, toModule({ ...model, calibration }));
console.error(`Wrote ${options.out}.`);
