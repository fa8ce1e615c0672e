import { Random } from "@tenfold/tensor-core";
import type { Score } from "./worker/report.js";

export interface Cell {
  readonly written: number;
  readonly predicted: number;
}

export type Selection = "all" | "mistakes" | Cell;

/** The selected examples. They are shuffled, since the sets are sorted by digit. */
export function select({ written, predicted }: Score, selection: Selection): Int32Array {
  return new Random(1).permutation(written.length).filter((i) => {
    if (selection === "all") return true;
    if (selection === "mistakes") return written[i] !== predicted[i];
    return written[i] === selection.written && predicted[i] === selection.predicted;
  });
}

export function describe(selection: Selection): string {
  if (selection === "all") return "All digits";
  if (selection === "mistakes") return "All mistakes";
  return `Written ${selection.written}, predicted ${selection.predicted}`;
}
