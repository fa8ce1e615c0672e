import { ctcObjective } from "@tenfold/nn";
import { toSymbols } from "../../../../packages/reader/src/recognise/alphabet.js";
import { GUTTER, HEIGHT, normalise, paste } from "../../../../packages/reader/src/recognise/input.js";
import type { Chance } from "../chance.js";
import type { Sources } from "../synthesis/hand.js";
import { synthesise } from "../synthesis/synthesise.js";
import { anyText } from "../synthesis/texts.js";
import type { Batch } from "../train.js";

const ROWS = 12;
const ROW_WIDTH = 256;

/**
 * Packs strings side by side into rows of one width. Next to padding each to the longest, this halves the work,
 * and it gives every batch the same mix of kinds, which batch normalisation needs.
 */
export function lineBatch(sources: Sources, chance: Chance): Batch {
  const pixels = new Float32Array(ROWS * HEIGHT * ROW_WIDTH);
  const labels = Array.from({ length: ROWS }, (): number[] => []);
  const used = new Array<number>(ROWS).fill(GUTTER);
  const add = (text: string): boolean => {
    const { image, label } = synthesise(text, sources, chance);
    const row = used.findIndex((columns) => columns + image.width < ROW_WIDTH);
    if (row < 0) return false;
    paste(normalise(image), pixels.subarray(row * HEIGHT * ROW_WIDTH), ROW_WIDTH, used[row]);
    labels[row].push(...toSymbols(label));
    used[row] += image.width + GUTTER;
    return true;
  };
  while (add(anyText(chance)));
  // Single digits fill the ends of the rows.
  while (add(String(chance.integer(10))));
  return {
    images: { data: pixels, count: ROWS, height: HEIGHT, width: ROW_WIDTH },
    objective: ctcObjective(labels),
  };
}
