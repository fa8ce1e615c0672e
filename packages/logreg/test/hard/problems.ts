// Seeded problems on which a descent is apt to stop short, or to mistake whether there is an optimum.
// answers.json holds what answers.py makes of them.
import { Random } from "@tenfold/tensor-core";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const argmax = (values) => values.indexOf(Math.max(...values));

/** Each changes `{ X, y, sampleWeights }` in place, and is given the problem's random choices. */
const TWISTS = {
  plain() {},
  "large units"({ X }, { pick }) {
    const unit = pick([300, 5000, 1e6]);
    for (const row of X) row.forEach((x, j) => (row[j] = x * unit));
  },
  "mixed units"({ X }, { random }) {
    const units = X[0].map(() => 10 ** random.uniform(-4, 6));
    for (const row of X) row.forEach((x, j) => (row[j] = (x + (j % 2) * 1000) * units[j]));
  },
  "huge values of no weight"(data, { pick }) {
    const huge = pick([1e6, 1e12, 1e30]);
    data.sampleWeights = data.y.map((_, i) => Number(i % 17 !== 16));
    data.X.forEach((row, i) => i % 17 === 16 && row.fill(huge, 0, 2));
  },
  "uneven weights"(data, { random }) {
    data.sampleWeights = data.y.map(() => 10 ** random.uniform(-4, 2));
  },
  "huge values in one class"({ X, y }, { pick }) {
    const huge = pick([99_999, 999_999_999, -1e12]);
    for (const i of [y.indexOf(1), y.lastIndexOf(1)]) X[i][0] = huge;
  },
  "huge values in any class"({ X }, { pick, random }) {
    const huge = pick([99_999, 999_999_999]);
    for (let k = 0; k < 4; k++) X[random.integer(X.length)][k % 2] = huge;
  },
  "a row of huge values"({ X }, { pick }) {
    X[7].fill(pick([9999, 9_999_999]));
  },
  "heavy tails"({ X }) {
    for (const row of X) row.forEach((x, j) => (row[j] = j % 2 ? Math.sinh(3 * x) : x));
  },
  "a start and an end"({ X }, { pick }) {
    const length = pick([100, 1e4]);
    for (const row of X) {
      row[0] = Math.round(1.7e9 + 1e6 * row[0]);
      row[1] = row[0] + Math.round(length * row[1]);
    }
  },
  "repeated columns"({ X }) {
    for (const row of X) row.push(row[0], 2 * row[1], 5);
  },
  "one-hot groups"({ X }, { pick }) {
    const levels = pick([3, 8]);
    for (const row of X) {
      const level = Math.min(levels - 1, Math.floor((Math.abs(row.pop()) * levels) / 3));
      row.push(...list(levels, (k) => Number(k === level)));
    }
  },
  "a rare flag"({ X, y }, { pick }) {
    const flagged = pick([[1], [1, 1], [0, 1]]).map((label, k) =>
      k ? y.lastIndexOf(label) : y.indexOf(label),
    );
    X.forEach((row, i) => row.push(Number(flagged.includes(i))));
  },
  "a class apart"({ X, y }, { pick }) {
    const far = pick([3, 8, 1000]);
    X.forEach((row, i) => y[i] < pick.groupSize && row.forEach((x, j) => (row[j] = x + far)));
  },
  ties({ X }) {
    for (const row of X) row.forEach((x, j) => (row[j] = Math.round(x)));
  },
  "a rare class"({ y }) {
    y.forEach((label, i) => label === 0 && i > 12 && (y[i] = 1));
  },
};

export const PROBLEM_COUNT = 480;

export function hardProblem(seed) {
  const random = new Random(seed);
  const pick = (choices) => choices[random.integer(choices.length)];
  const names = Object.keys(TWISTS);
  const twist = names[seed % names.length];
  const turn = Math.floor(seed / names.length);
  // The last two turns of every 30 are large enough for float32, and wider than they are long.
  const [rows, columns, classes] = [
    [14_000, 25, 3],
    [40, 70, pick([2, 3])],
  ][(turn % 30) - 28] ?? [pick([30, 80, 300, 1000]), pick([2, 3, 6, 12]), pick([2, 2, 3, 5])];
  pick.groupSize = classes > 3 ? pick([1, 2]) : 1;
  const noise = pick([0, 0.01, 0.1, 1, 3]);
  const W = list(classes, () => list(columns, () => random.normal()));
  const X = list(rows, () => list(columns, () => random.normal()));
  const y = X.map((row, i) =>
    i < classes && noise >= 1
      ? i
      : argmax(W.map((w) => w.reduce((z, weight, j) => z + weight * row[j], random.normal(0, noise)))),
  );
  if (noise >= 0.1 || new Set(y.slice(0, 12)).size < 2 || !y.includes(0) || !y.includes(1))
    y.splice(0, 2, 0, 1);
  const data = { X, y, sampleWeights: undefined };
  TWISTS[twist](data, { pick, random });
  const lambda = turn % 2 && rows > columns ? 0 : pick([1e-6, 0.01, 1, 1, 100]);
  return { ...data, twist, lambda, model: pick(["softmax", "softmax", "ova"]) };
}
