import type { Pixels } from "@tenfold/reader";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { Chance } from "../chance.js";
import type { DigitSet } from "../digit-sets.js";
import type { Sources } from "../synthesis/hand.js";
import { synthesise } from "../synthesis/synthesise.js";

/** An image, and the text of each of its lines. */
export interface Case {
  name: string;
  image: Pixels;
  lines: string[];
  /** Whether the lines hold their signs too, and not only their digits. */
  hasSigns?: boolean;
}

/** The images of a folder with a labels.tsv, in which "|" separates lines. A column named "text" has signs. */
export async function* labelledImages(folder: string): AsyncGenerator<Case> {
  const [header, ...rows] = (await readFile(join(folder, "labels.tsv"), "utf8"))
    .split(/\r?\n/)
    .filter(Boolean);
  const hasSigns = header.split("\t")[1] === "text";
  for (const [name, label] of rows.map((row) => row.split("\t"))) {
    const { data, info } = await sharp(join(folder, name))
      .autoOrient()
      .raw()
      .toBuffer({ resolveWithObject: true });
    yield {
      name,
      image: { data, width: info.width, height: info.height },
      lines: label ? label.split("|") : [],
      hasSigns,
    };
  }
}

/** Each digit of a set as a small image of its own, dark on light. */
export function* singleDigits({ pixels, labels, size }: DigitSet): Generator<Case> {
  for (const [index, label] of labels.entries()) {
    const data = pixels.subarray(index * size ** 2, (index + 1) * size ** 2).map((ink) => 255 - ink);
    yield { name: String(index), image: { data, width: size, height: size }, lines: [String(label)] };
  }
}

/** Calibration draws from another seed. */
const SEED = 3;

/** Lines whose label passes `keep`, which by default refuses those with a flaw. */
export function* syntheticLines(
  count: number,
  text: (chance: Chance) => string,
  sources: Sources,
  keep = (label: string): boolean => !/[!*|^]/.test(label),
): Generator<Case> {
  const chance = new Chance(SEED);
  for (let index = 0; index < count;) {
    const { image, label } = synthesise(text(chance), sources, chance);
    if (keep(label))
      yield { name: String(index++), image: { ...image, data: Uint8Array.from(image.data) }, lines: [label] };
  }
}
