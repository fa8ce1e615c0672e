import { checkGradient } from "@tenfold/gradcheck";
import { fitNetwork, nnCostFunction } from "@tenfold/nn";
import { Random } from "@tenfold/tensor-core";
import type { Job, Result } from "../job.js";
import { load, timed } from "./measure.js";

const range = (length: number): Int32Array => new Int32Array(length).map((_, i) => i);

/** The time of one call, averaged over many if it is short. */
export async function predict({ data, hidden, rows = 1 }: Job): Promise<Result> {
  const { X, y } = load(data);
  const sample = range(5000);
  const { model } = await fitNetwork(X.selectRows(sample), y.subarray(0, 5000), {
    hidden,
    activation: "sigmoid",
    epochs: 1,
  });
  const batch = rows === X.rows ? X : X.selectRows(range(rows));
  const calls = Math.ceil(20_000 / rows);
  const [result] = await timed(() => {
    for (let call = 0; call < calls; call++) model.predict(batch);
  });
  return { ...result, seconds: result.seconds / calls };
}

export async function gradient({ data, hidden: [units] = [1], rows = 1 }: Job): Promise<Result> {
  const all = load(data);
  const chosen = range(rows).map((i) => (i * all.X.rows) / rows);
  const [X, y] = [all.X.selectRows(chosen), chosen.map((i) => all.y[i] + 1)];
  const random = new Random();
  const theta = new Float64Array((X.columns + 1) * units + (units + 1) * 10).map(() =>
    random.uniform(-0.12, 0.12),
  );
  const [result, check] = await timed(() =>
    checkGradient((x) => nnCostFunction(x, X.columns, units, 10, X, y, 1), theta),
  );
  if (!check.ok) throw new Error(check.message);
  return result;
}
