import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDigitSet, readMnist } from "./digit-sets.js";
import { fontWriters, readFonts } from "./glyphs/fonts.js";
import { recordedWriters } from "./glyphs/pen-paths.js";
import { outlinedWriters, scannedWriters, type Writers } from "./glyphs/writers.js";
import type { Sources } from "./synthesis/hand.js";

/** These writers of the `numbers` set, and all of `optdigits`, are never trained on. */
const HELD_OUT_WRITERS = ["0004", "0011", "0018"];

// prettier-ignore
const FONTS = {
  scripts: [
    "homemade-apple", "cedarville-cursive", "dawning-of-a-new-day", "la-belle-aurore", "reenie-beanie", "meddon",
    "nothing-you-could-do", "shadows-into-light", "indie-flower", "zeyada", "marck-script", "league-script",
    "kristi", "sacramento",
  ],
  typefaces: [
    "arimo", "tinos", "courier-prime", "old-standard-tt", "libre-baskerville", "oswald", "share-tech-mono", "questrial",
  ],
  heldOutScripts: ["over-the-rainbow", "bad-script"],
  heldOutTypefaces: ["lato", "pt-serif"],
};

/** One writer of `pendigits` in ten is held out. */
const pendigits = (folder: string, heldOut: boolean): Writers =>
  recordedWriters(
    join(folder, "train/pendigits/strokes.jsonl.gz"),
    (writer) => writer.endsWith("3") === heldOut,
  );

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
  const scripts = await readFonts(FONTS.scripts);
  return {
    scripts,
    typefaces: await readFonts(FONTS.typefaces),
    redrawn: [
      [24, mnist],
      [17, swiss],
      [6, photographed],
      [17, pendigits(folder, false)],
      [4, fontWriters(scripts)],
      [32, outlinedWriters],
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
    scripts: await readFonts(FONTS.heldOutScripts),
    typefaces: await readFonts(FONTS.heldOutTypefaces),
    redrawn: [
      [1, swiss],
      [1, pendigits(folder, true)],
    ],
    stamped: [
      [1, swiss],
      [1, others],
    ],
  };
}
