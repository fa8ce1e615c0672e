// Which Hessians are worth estimating, and when. Shapes and costs alone decide, so a fit is the same on any machine.
import type { TrainingSet } from "@tenfold/classifier";
import type { Estimate } from "./hessian.js";
import { nonzerosOf } from "./scaled-set.js";

/** Wider data is first tried with only its steepest directions corrected for, and past the limit it never gets more. */
const ALWAYS_FACTORED = 1024;
const EVER_FACTORED = 4096;

/** With fewer values in a column, on average, correcting for those directions costs more than a pass over X. */
const DEFLATED_VALUES = 64;

/** Each output gets its own Hessian if together they have no more entries than this. */
const OWN_ENTRIES = 2 ** 25;

/** One Hessian for all outputs helps less, so it stands in only for those that would take this many iterations. */
const OWN_PRICE = 150;

/** By about this many iterations, each output's h has gathered on its boundary. */
const SETTLING = 10;

/** Rough times in nanoseconds: of a vector's multiply-add, of handling one value, and of a call on the engine. */
const TIME = { vector: 0.25, value: 3, call: 200_000 };

export interface Round {
  readonly estimate?: Estimate;
  /** Whether, with no estimate, the steepest directions are worth finding. */
  readonly deflates: boolean;
  /** It runs at least this many iterations, unless it converges. */
  readonly length: number;
  /** The iterations that the next round's Hessians are worth. */
  readonly price: number;
}

/** The plan for each round, from 0, given the iterations before it. */
export function planRounds(set: TrainingSet, outputs: number): (round: number, done: number) => Round {
  const { columns } = set.X;
  const deflates = nonzerosOf(set) >= DEFLATED_VALUES * columns;
  const { priceOf, rowsFor } = prices(set, outputs);
  const sharedRows = rowsFor(0.5, 2, 8);
  const ownRows = rowsFor(5 / outputs, 2, 24);

  const later = (round: number, done: number): { estimate?: Estimate; price: number } => {
    if (columns > EVER_FACTORED) return { price: Infinity };
    // A fit that needs yet another round is a hard one, and repays more rows.
    const sample = Math.min(round, 4) * ownRows;
    const price = outputs * priceOf(sample);
    const hasOwn =
      outputs === 1 || (outputs * columns ** 2 <= OWN_ENTRIES && price <= Math.max(OWN_PRICE, done));
    if (hasOwn) return { estimate: { curvature: "own", rows: sample }, price };
    return {
      estimate: { curvature: "mean", rows: 3 * sharedRows },
      price: OWN_PRICE + priceOf(3 * sharedRows),
    };
  };
  const first =
    columns <= ALWAYS_FACTORED ? ({ curvature: "typical", rows: sharedRows } as const) : undefined;

  return (round, done) => {
    const { price } = later(round + 1, done);
    const length = Math.max(SETTLING * 1.2 ** round, 0.7 * price);
    return { estimate: round === 0 ? first : later(round, done).estimate, deflates, length, price };
  };
}

function prices(
  set: TrainingSet,
  outputs: number,
): {
  /** The iterations that take as long as one Hessian from so many rows. */
  priceOf(sample: number): number;
  /** The rows that so many iterations would pay for, from `least` to `most` for each column. */
  rowsFor(iterations: number, least: number, most: number): number;
} {
  const { rows, columns } = set.X;
  const filled = nonzerosOf(set) / rows;
  const iteration =
    rows * (2 * filled * (Math.ceil(outputs / 4) + 1) * TIME.vector + outputs * TIME.value) + TIME.call;
  const perRow = (filled * ((columns / 8) * TIME.vector + TIME.value)) / iteration;
  const fixed = ((columns ** 3 / 24) * TIME.vector + rows * TIME.value + TIME.call) / iteration;
  return {
    priceOf: (sample) => fixed + Math.min(rows, sample) * perRow,
    // Narrow data is cheap, and gets as many rows as 500 columns would.
    rowsFor: (iterations, least, most) =>
      Math.ceil(Math.max(least * columns, Math.min(iterations / perRow, most * Math.max(columns, 500)))),
  };
}
