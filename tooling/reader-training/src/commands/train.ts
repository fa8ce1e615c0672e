import { openEngine } from "@tenfold/tensor-core";
import { Option } from "commander";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Networks } from "../../../../packages/reader/src/networks/networks.js";
import type { PackedNetwork } from "../../../../packages/reader/src/networks/packed.js";
import { calibrate } from "../calibrate.js";
import { DETECTOR } from "../detector/recipe.js";
import { pack, toModule } from "../pack.js";
import { RECOGNISER } from "../recogniser/recipe.js";
import { heldOutSources, trainingSources } from "../sources.js";
import { stepsOf, train } from "../train.js";
import { wholeNumber, withData } from "./options.js";

const RECIPES = { detector: DETECTOR, recogniser: RECOGNISER };
type Name = keyof typeof RECIPES;

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const command = withData("train", "Train and calibrate the reader's networks. Run it again to resume.")
  .addOption(
    new Option("--only <network>", "train one network, and write nothing else").choices(Object.keys(RECIPES)),
  )
  .option("--steps <n>", "stop each network's training after this many steps", wholeNumber)
  .option("--seed <n>", "seed of the first weights and of every batch", wholeNumber, 1)
  .option("--threads <n>", "threads to train on", wholeNumber)
  .option("--checkpoints <folder>", "where progress is kept", here("../../.cache"))
  .option("--out <file>", "the module to write", here("../../../../packages/reader/src/networks/weights.ts"))
  .parse();
const [data] = command.args;
const options = command.opts<{
  only?: Name;
  steps?: number;
  seed: number;
  threads?: number;
  checkpoints: string;
  out: string;
}>();
const sources = await trainingSources(data);

async function trained(name: Name): Promise<PackedNetwork> {
  const { architecture } = RECIPES[name];
  const { seed, threads, steps = stepsOf(RECIPES[name]) } = options;
  const folded = await train(RECIPES[name], sources, {
    steps,
    seed,
    threads,
    engine: "simd",
    checkpoint: join(options.checkpoints, `${name}.bin`),
    every: 500,
    onCheckpoint: ({ step, loss }) =>
      console.error(
        `${name}: step ${step} of ${steps}, loss ${loss.toFixed(3)}, ${Math.round(process.uptime())} s`,
      ),
  });
  return pack(architecture, folded);
}

if (options.only) await trained(options.only);
else {
  const both = { detector: await trained("detector"), recogniser: await trained("recogniser") };
  const engine = await openEngine({ engine: "simd", dtype: "float32" });
  const networks = new Networks(engine, { ...both, calibration: { weights: [], bias: 0 } });
  const calibration = await calibrate(networks, await heldOutSources(data));
  networks.dispose();
  writeFileSync(options.out, toModule({ ...both, calibration }));
  console.error(`Wrote ${options.out}.`);
}
