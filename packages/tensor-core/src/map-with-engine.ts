import type { Matrix } from "./backend.js";
import type { Engine } from "./engine.js";
import { withSimd } from "./open-engine.js";
import type { Tensor } from "./tensor.js";
import { toTensor, type TensorLike } from "./to-tensor.js";

/** Applies an entry-by-entry operation in float64. A number gives a number, and anything else keeps its shape. */
export function mapWithEngine(
  values: TensorLike,
  name: string,
  operation: (engine: Engine, A: Matrix) => Matrix,
): number | Tensor {
  const tensor = toTensor(values, name);
  const result = withSimd({}, (engine) => engine.read(operation(engine, engine.matrix(tensor))));
  return typeof values === "number" ? result.data[0] : result.reshape(tensor.shape);
}
