import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDigitSet, readMnist } from "./digit-sets.js";
import { outlinedWriters, scannedWriters, type Writers } from "./glyphs/writers.js";
import type { Sources } from "./synthesis/hand.js";

/** These writers of the `numbers` set, and all of `optdigits`, are never trained on. */
const HELD_OUT_WRITERS = ["0004", "0011", "0018"];

async function numbers(folder: string, heldOut: boolean): Promise<Writers> {
  const writers = readFileSync(join(folder, "train/numbers/writers.txt"), "utf8").split(/\s+/);
  const set = await readDigitSet(join(folder, "train/numbers"));
  return scannedWriters(set, (index) => HELD_OUT_WRITERS.includes(writers[index]) === heldOut);
}

/** The hands that the network learns from. `folder` holds the handwriting data. */
export async function trainingSources(folder: string): Promise<Sources> {
  const mnist = scannedWriters(await readMnist("train"));
  const swiss = await numbers(folder, false);
  const photographed = scannedWriters(await readDigitSet(join(folder, "train/bhmsds")));
  return {
    redrawn: [
      [30, mnist],
      [22, swiss],
      [10, photographed],
      [38, outlinedWriters],
    ],
    stamped: [
      [76, mnist],
      [17, swiss],
      [7, photographed],
    ],
  };
}

/** Writers that the network has never seen, for calibrating and measuring it. */
export async function heldOutSources(folder: string): Promise<Sources> {
  const swiss = await numbers(folder, true);
  const optdigits = scannedWriters(await readDigitSet(join(folder, "train/optdigits")));
  // The strokes of optdigits are so bold that thinning turns a 4 into a 9, and its 1s are solid blocks.
  const others: Writers = {
    digit: (digit, chance, redrawn) => (digit === 1 ? swiss : optdigits).digit(digit, chance, redrawn),
  };
  return {
    redrawn: [[1, swiss]],
    stamped: [
      [1, swiss],
      [1, others],
    ],
  };
}
