// How much worse a model does when a column's values are shuffled among the rows (Breiman, 2001). The first layer's
// scores are a sum over the columns, so a shuffle moves only that column's share of them, and X is multiplied once.
import { Random, SparseMatrix, Tensor, withEngine } from "@tenfold/tensor-core";
import type { Examples, ExamplesLike, Matrix } from "@tenfold/tensor-core";
import { assertFiniteExamples, moveEntries } from "@tenfold/tensor-core/internal";
import { forward, layerScores, toEngine } from "./dense-layers.js";
import { lossesOf } from "./evaluate.js";
import { checkedExamples } from "./forward.js";
import { assertOneLabelPerRow, classIndices, toLabels, type Label, type Labels } from "./labels.js";
import { accuracy } from "./metrics.js";
import type { Model } from "./model.js";
import { optionChecker } from "./option-checker.js";
import { logProbabilities, writePredictions } from "./scores.js";

const NAME = "permutationImportance";

/** Rows are sampled so that no more than `all` are scored over every group, within these bounds for each. */
const ROWS = { all: 500_000, least: 200, most: 10_000 };
const MOST_GROUPS = 10_000;

export interface ImportanceOptions {
  /** Columns of X that are shuffled together, such as a category's. Default: each column alone. */
  readonly groups?: readonly (readonly number[])[];
  /** Shuffles to average. Default 5. */
  readonly repeats?: number;
  readonly seed?: number;
  readonly threads?: number;
}

export interface Importance {
  /** The rise in log loss. */
  readonly importance: number;
  /** Its standard deviation over the shuffles. */
  readonly deviation: number;
  readonly accuracyLost: number;
}

/** One for each group. Rows with a label that the model does not know are left out. */
export async function permutationImportance<L extends Label>(
  model: Model<L>,
  examples: ExamplesLike,
  y: Labels<L>,
  { groups, repeats = 5, seed = 0, threads }: ImportanceOptions = {},
): Promise<Importance[]> {
  const whole = checkedExamples(model, examples, NAME);
  assertFiniteExamples(whole, `${NAME}: X`);
  const all = classIndices(toLabels(y, `${NAME}: y`), model.classes);
  assertOneLabelPerRow(NAME, whole.rows, all.length);
  groups ??= Array.from({ length: model.inputs }, (_, j) => [j]);
  const need = optionChecker(NAME);
  need("repeats", repeats, Number.isInteger(repeats) && repeats > 0, "a whole number from 1");
  need("the number of columns", groups.length, groups.length <= MOST_GROUPS, `at most ${MOST_GROUPS}`);

  const random = new Random(seed);
  const count = Math.max(ROWS.least, Math.min(ROWS.most, Math.floor(ROWS.all / groups.length)));
  const rows = random
    .permutation(whole.rows)
    .filter((row) => all[row] >= 0)
    .slice(0, count);
  if (rows.length === 0) throw new RangeError(`${NAME}: no row has a label that the model knows.`);
  const [X, labels] = [whole.selectRows(rows), rows.map((row) => all[row])];
  const actual = Array.from(labels, (k) => model.classes[k]);
  const shuffles = Array.from({ length: repeats }, () => random.permutation(rows.length));

  return withEngine({ engine: "simd", dtype: "float64", threads }, (e) => {
    const [first, ...upper] = toEngine(e, model.layers);
    const Z1 = layerScores(e, e.examples(X), first);
    const score = (Z: Matrix): { loss: number; accuracy: number } => {
      const { scores } = forward(e, model, Z, upper);
      const predictions: L[] = [];
      writePredictions(e, scores, model, predictions, 0);
      const losses = lossesOf(labels, logProbabilities(e.read(scores), model.output));
      return { loss: mean(losses), accuracy: accuracy(actual, predictions) };
    };
    const before = score(Z1);
    return groups.map((group) =>
      e.tidy(() => {
        const share = e.matmul(e.examples(selectColumns(X, group)), e.selectRows(first.W, group));
        const after = shuffles.map((order) =>
          e.tidy(() => score(e.addScaled(Z1, 1, e.addScaled(e.selectRows(share, order), -1, share)))),
        );
        const loss = mean(after.map(({ loss }) => loss));
        return {
          importance: loss - before.loss,
          deviation: Math.sqrt(mean(after.map((one) => (one.loss - loss) ** 2))),
          accuracyLost: before.accuracy - mean(after.map(({ accuracy }) => accuracy)),
        };
      }),
    );
  });
}

function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

function selectColumns(X: Examples, columns: readonly number[]): Examples {
  if (!(X instanceof SparseMatrix)) {
    const pick = (_: number, at: number): number =>
      X.data[Math.floor(at / columns.length) * X.columns + columns[at % columns.length]];
    return new Tensor(new Float64Array(X.rows * columns.length).map(pick), [X.rows, columns.length]);
  }
  const places = new Map(columns.map((column, place) => [column, place]));
  return moveEntries(X, columns.length, (column) => places.get(column) ?? -1);
}
