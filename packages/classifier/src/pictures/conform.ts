import { Tensor } from "@tenfold/tensor-core";
import type { Pictures } from "../model-input.js";
import { describePictures, TELLING_ROWS, type Rows } from "./describe.js";
import { isTransposed, transposeEach } from "./pixel-order.js";

/** Pixels whose greatest value is further than this factor from the model's are on another scale. */
const SAME_SCALE = 2;

type Range = readonly [number, number];

/**
 * Puts pictures into the pixel order and scale that a model was trained on, and notes what it changed. Where that
 * is unclear it throws a bare reason ("its pixels run from…"), for the caller to say whose.
 */
export function conformPictures(
  examples: Rows,
  model: Pictures,
  trainedFormat?: string,
): { X: Tensor; notes: string[] } {
  const own = describePictures(examples, model) as Required<Pictures>;
  const notes: string[] = [];
  if (own.height !== model.height || own.width !== model.width) {
    throw new Error(
      `its pictures are ${own.width}×${own.height}, but the model's are ${model.width}×${model.height}`,
    );
  }
  let { X } = examples;
  if (isTransposed(examples, own, model, trainedFormat)) {
    X = transposeEach(X, own.order === "rows" ? own.height : own.width);
    notes.push("Its pictures are transposed to the pixel order that the model was trained on.");
  }
  const [from, to] = [own.range, model.range ?? ([0, 1] as const)];
  const factor = scaleBetween(from, to, X.rows);
  if (factor === 1) return { X, notes };
  notes.push(
    `Its pixels are ${factor > 1 ? "multiplied" : "divided"} by 255, to the scale that the model was trained on.`,
  );
  const scaled = new Float32Array(X.data.length);
  for (let i = 0; i < scaled.length; i++) scaled[i] = X.data[i] * factor;
  return { X: new Tensor(scaled, X.shape), notes };
}

/** Resampling overshoots: the course's pixels run from −0.13 to 1.13. */
function usualScale([least, greatest]: Range): number | undefined {
  return [1, 255].find((full) => least >= -0.25 * full && greatest <= 1.25 * full && greatest > 0.25 * full);
}

function scaleBetween(from: Range, to: Range, rows: number): number {
  const [own, wanted] = [usualScale(from), usualScale(to)];
  if (own && wanted) return wanted / own;
  const extent = to[1] - to[0];
  const tooLarge = from[1] > to[0] + SAME_SCALE * extent || from[0] < to[0] - extent / SAME_SCALE;
  // A few pictures may just be faint.
  const tooSmall =
    from[1] > from[0] && (from[1] - from[0]) * (rows < TELLING_ROWS ? SAME_SCALE ** 3 : SAME_SCALE) <= extent;
  if (extent === 0 || (!tooLarge && !tooSmall)) return 1;
  const spell = (range: Range): string => range.map((value) => Number(value.toPrecision(3))).join(" to ");
  throw new Error(
    `its pixels run from ${spell(from)}, but the model was trained on ${spell(to)}. Scale them alike`,
  );
}
