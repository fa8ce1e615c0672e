import {
  assertFinite,
  Tensor,
  toMatrix,
  type Activation,
  type Engine,
  type Matrix,
  type TensorLike,
} from "@tenfold/tensor-core";
import type { Layer } from "./layers.js";

type Model = { inputs: number; layers: readonly Layer[]; activation: Activation };

/** Values in the widest matrix of a block: enough to share among threads, few enough to stay in cache. */
const BLOCK_VALUES = 2 ** 18;
const MIN_BLOCK_ROWS = 64;

/** The scores of the rows from `start` on. They last only as long as the visit. */
export interface Block {
  readonly engine: Engine;
  readonly Z: Matrix;
  readonly start: number;
}

export function checkedExamples(model: Model, examples: TensorLike, name: string): Tensor {
  const X = toMatrix(examples, `${name}: X`);
  if (X.columns === model.inputs) return X;
  const hint = X.columns === model.inputs + 1 ? " Leave out any label column, or column of ones." : "";
  throw new RangeError(`${name}: the model takes ${model.inputs} columns, but X has ${X.columns}.${hint}`);
}

/** The forward pass, a block of rows at a time, so that memory does not grow with X. */
export function forEachBlock(
  engine: Engine,
  model: Model,
  X: Tensor,
  name: string,
  visit: (block: Block) => void,
): void {
  const [first, ...rest] = model.layers.map(({ weights, bias }) => ({
    W: engine.matrix(weights),
    bias: engine.matrix(bias),
  }));
  const { rows, columns } = X;
  const widest = Math.max(columns, ...model.layers.map(({ bias }) => bias.rows));
  const blockRows = Math.max(MIN_BLOCK_ROWS, Math.floor(BLOCK_VALUES / widest));

  for (let start = 0; start < rows; start += blockRows) {
    const end = Math.min(start + blockRows, rows);
    const block = new Tensor(X.data.subarray(start * columns, end * columns), [end - start, columns]);
    engine.tidy(() => {
      let Z = engine.matmul(engine.matrix(block), first.W, { bias: first.bias });
      // Any NaN or infinity in the block reaches Z, which is far smaller to check.
      if (!Number.isFinite(engine.dot(Z, Z))) {
        assertFinite(X, `${name}: X`);
        const overflow = engine.read(Z).data.findIndex((score) => !Number.isFinite(score));
        if (overflow >= 0) {
          const row = start + Math.floor(overflow / Z.columns) + 1;
          throw new RangeError(`${name}: the values in row ${row} of X are too large for ${engine.dtype}.`);
        }
      }
      for (const { W, bias } of rest) Z = engine.matmul(engine.activate(model.activation, Z), W, { bias });
      visit({ engine, Z, start });
    });
  }
}
