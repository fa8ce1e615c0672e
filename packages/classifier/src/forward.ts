import { SparseMatrix, toExamples } from "@tenfold/tensor-core";
import type { ColumnScaling, Engine, Examples, ExamplesLike, Matrix } from "@tenfold/tensor-core";
import { assertFiniteExamples, sliceRows } from "@tenfold/tensor-core/internal";
import { forward, layerScores, toEngine, type Units } from "./dense-layers.js";
import type { Layer } from "./layers.js";

/** Values in the widest matrix of a block: enough to share among threads, few enough to stay in cache. */
const BLOCK_VALUES = 2 ** 18;
const MIN_BLOCK_ROWS = 64;

/** The scores of the rows from `start` on. They last only as long as the visit. */
export interface Block {
  readonly engine: Engine;
  readonly Z: Matrix;
  readonly start: number;
}

interface Network extends Units {
  readonly layers: readonly Layer[];
}

export function checkedExamples(model: { inputs: number }, examples: ExamplesLike, name: string): Examples {
  const X = toExamples(examples, `${name}: X`);
  if (X.columns === model.inputs) return X;
  const hint = X.columns === model.inputs + 1 ? " Leave out any label column, or column of ones." : "";
  throw new RangeError(`${name}: the model takes ${model.inputs} columns, but X has ${X.columns}.${hint}`);
}

/** The forward pass, a block of rows at a time, so that memory does not grow with X. */
export function forEachBlock(
  engine: Engine,
  model: Network,
  X: Examples,
  name: string,
  visit: (block: Block) => void,
  scaling?: ColumnScaling,
): void {
  const [first, ...upper] = toEngine(engine, model.layers);
  const widest = Math.max(X.data.length / X.rows, ...model.layers.map(({ bias }) => bias.rows));
  const blockRows = Math.max(MIN_BLOCK_ROWS, Math.floor(BLOCK_VALUES / widest));

  for (let start = 0; start < X.rows; start += blockRows) {
    const block = sliceRows(X, start, Math.min(start + blockRows, X.rows));
    engine.tidy(() => {
      const A =
        scaling || block instanceof SparseMatrix ? engine.examples(block, scaling) : engine.matrix(block);
      const Z = layerScores(engine, A, first);
      // Any NaN or infinity in the block reaches Z, which is far smaller to check.
      if (!Number.isFinite(engine.dot(Z, Z))) {
        assertFiniteExamples(X, `${name}: X`);
        const overflow = engine.read(Z).data.findIndex((score) => !Number.isFinite(score));
        if (overflow >= 0) {
          const row = start + Math.floor(overflow / Z.columns) + 1;
          throw new RangeError(`${name}: the values in row ${row} of X are too large for ${engine.dtype}.`);
        }
      }
      visit({ engine, Z: forward(engine, model, Z, upper).scores, start });
    });
  }
}
