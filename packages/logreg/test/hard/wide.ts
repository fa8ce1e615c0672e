import { Random } from "@tenfold/tensor-core";

/** Columns that share a few factors, of which the class moves the first. */
export function correlated(rows, columns, factors, noise) {
  const random = new Random(rows);
  const draw = (count) => Array.from({ length: count }, () => random.normal());
  const loadings = Array.from({ length: factors }, () => draw(columns));
  const y = Array.from({ length: rows }, (_, i) => i % 3);
  const X = y.map((label) => {
    const z = draw(factors);
    z[0] += label;
    return draw(columns).map((x, j) => z.reduce((sum, value, f) => sum + value * loadings[f][j], noise * x));
  });
  return { X, y, loadings, other: draw(columns) };
}

const weighted = (model, noise) => () => {
  const { X, y } = correlated(300, 4200, 5, noise);
  return { X, y, model, lambda: 1, sampleWeights: y.map((_, i) => (i % 7 === 0 ? 0 : 1 + (i % 2))) };
};

const flags = (rows, lambda) => () => {
  const { X, y } = correlated(rows, 9000, 6, 1.4);
  const marked = X.map((row) => row.map((x) => Number(x > 1.7)));
  return { X: marked, y: y.map((label) => Number(label > 0)), model: "softmax", lambda };
};

/** Too wide for any Hessian. wide-answers.json holds what answers.py makes of them. */
export const WIDE_PROBLEMS = [
  weighted("softmax", 1),
  weighted("ova", 1),
  weighted("softmax", 0),
  flags(125, 0.1),
  flags(158, 1),
];
