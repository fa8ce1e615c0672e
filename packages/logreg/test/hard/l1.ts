// Seeded problems with an L1 term, in which most columns say nothing. l1-answers.json holds what l1.py makes of them.
import { Random } from "@tenfold/tensor-core";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));

const SHAPES = [
  { rows: 200, columns: 12, classes: 2, model: "softmax" },
  { rows: 150, columns: 10, classes: 3, model: "softmax" },
  { rows: 150, columns: 10, classes: 3, model: "ova" },
  { rows: 60, columns: 1100, classes: 2, model: "softmax", density: 0.05 },
];

export const L1_PROBLEMS = list(16, (seed) => () => {
  const random = new Random(seed);
  const { rows, columns, classes, model, density = 1 } = SHAPES[seed % SHAPES.length];
  const X = list(rows, () => {
    const shared = random.normal();
    return list(columns, (j) => (random.next() < density ? (shared + random.normal()) * (1 + (j % 3)) : 0));
  });
  const y = X.map((row) => {
    const scores = list(classes, (k) => row[k] - row[k + 3] / 2 + random.normal());
    return scores.indexOf(Math.max(...scores));
  });
  const sampleWeights = seed >= 8 ? y.map(() => random.uniform(0.2, 2)) : undefined;
  return { X, y, model, sampleWeights, lambda: density < 1 ? 1 : 8, l1Ratio: seed & 4 ? 0.4 : 1 };
});
