import { toSymbols } from "../../../packages/reader/src/recognise/alphabet.js";
import { GUTTER, HEIGHT, normalise, paste } from "../../../packages/reader/src/recognise/input.js";
import type { Chance } from "./chance.js";
import type { Sources } from "./synthesis/hand.js";
import { synthesise } from "./synthesis/synthesise.js";
import { anyText } from "./synthesis/texts.js";

export const ROWS = 12;
export const ROW_WIDTH = 256;

export interface Batch {
  /** ROWS × HEIGHT × ROW_WIDTH. */
  pixels: Float32Array;
  labels: number[][];
  strings: number;
}

/**
 * Packs strings side by side into rows of one width. Next to padding each to the longest, this halves the work,
 * and it gives every batch the same mix of kinds, which batch normalisation needs.
 */
export function anyBatch(sources: Sources, chance: Chance, clearMarks: boolean): Batch {
  const pixels = new Float32Array(ROWS * HEIGHT * ROW_WIDTH);
  const labels = Array.from({ length: ROWS }, (): number[] => []);
  const used = new Array<number>(ROWS).fill(GUTTER);
  let strings = 0;
  const add = (text: string): boolean => {
    const { image, label } = synthesise(text, sources, chance, clearMarks);
    const row = used.findIndex((columns) => columns + image.width < ROW_WIDTH);
    if (row < 0) return false;
    paste(normalise(image), pixels.subarray(row * HEIGHT * ROW_WIDTH), ROW_WIDTH, used[row]);
    labels[row].push(...toSymbols(label));
    used[row] += image.width + GUTTER;
    strings++;
    return true;
  };
  while (add(anyText(chance)));
  // Single digits fill the ends of the rows.
  while (add(String(chance.integer(10))));
  return { pixels, labels, strings };
}
