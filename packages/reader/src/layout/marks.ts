import type { Box } from "../image/box.js";
import { type Finding, putIntegers, takeFinding, withPasses } from "../passes.js";

/** A connected piece of ink: a digit, several that touch, part of one, or dirt. */
export interface Mark extends Box {
  /** y, first x and last x + 1 of each of its runs of pixels. */
  runs: number[];
  area: number;
  /** How far the middle of its strokes stands out from the paper. */
  strength: number;
  /** The mean width of its strokes. */
  thickness: number;
  /** Whether it bends or branches, as all digits but a plain 1 do, and wood grain, edges and blots do not. */
  shaped: boolean;
}

export function toMark({ measures, places: runs }: Finding): Mark {
  const [x, y, width, height, area, strength, thickness, shaped] = measures;
  return { x, y, width, height, runs, area, strength, thickness, shaped: shaped > 0 };
}

/** Some of a mark's runs, as a mark of the same ink. */
export function partOf({ strength, thickness }: Mark, runs: number[]): Mark {
  return withPasses((passes) =>
    toMark(takeFinding(passes.describeMark(putIntegers(runs), strength, thickness))),
  );
}
