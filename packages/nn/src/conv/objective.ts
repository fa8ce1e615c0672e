import type { Engine, Matrix } from "@tenfold/tensor-core";
import { ctcLoss } from "./ctc.js";
import type { Images } from "./images/images.js";

/**
 * A loss for each image, and a new matrix of their sum's derivatives by the scores. To leave an image out, give it an
 * infinite loss and no gradient.
 */
export type ConvObjective = (engine: Engine, scores: Images) => { losses: Float64Array; gradient: Matrix };

/** The CTC loss of one label an image, taking each column of scores one pixel high as a frame. */
export function ctcObjective(labels: readonly ArrayLike<number>[]): ConvObjective {
  return (engine, { values, count, height }) => {
    if (count !== labels.length)
      throw new RangeError(`ctcObjective: ${count} images came with ${labels.length} labels.`);
    if (height !== 1)
      throw new RangeError(`ctcObjective: the scores must be 1 pixel high, but are ${height}.`);
    // The recurrence is sequential, slight beside the convolutions, and wants float64, so no engine runs it.
    const { losses, gradient } = ctcLoss(engine.read(values), labels);
    return { losses, gradient: engine.matrix(gradient) };
  };
}
