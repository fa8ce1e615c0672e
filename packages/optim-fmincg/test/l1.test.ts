import { expect, test } from "vitest";
import { minimize } from "../src/index.js";

const [centres, curvatures] = [
  [3, -0.5, 0.2, -4],
  [1, 1, 100, 0.5],
];
const bowl = (x) => ({
  cost: x.reduce((sum, value, i) => sum + (curvatures[i] * (value - centres[i]) ** 2) / 2, 0),
  gradient: x.map((value, i) => curvatures[i] * (value - centres[i])),
});

test("an L1 term moves each centre towards 0, and no further", async () => {
  const { x, cost, status } = await minimize(bowl, [1, 1, 1, 1], { l1: 1 });
  expect(status).toBe("converged");
  [2, 0, 0.19, -2].forEach((value, i) => expect(x[i]).toBeCloseTo(value, 7));
  expect(x[1]).toBe(0);
  expect(cost).toBeCloseTo(bowl(x).cost + 4.19, 7);
});

test("each entry may have its own weight", async () => {
  const { x } = await minimize(bowl, [0, 0, 0, 0], { l1: [5, 0, 0, 5] });
  [0, -0.5, 0.2, 0].forEach((value, i) => expect(x[i]).toBeCloseTo(value, 7));
  await expect(minimize(bowl, [0, 0, 0, 0], { l1: [1] })).rejects.toThrow("x has 4 entries, but l1 has 1");
});

test("a gradient of the wrong sign is not convergence", async () => {
  const wrong = (x) => ({ ...bowl(x), gradient: bowl(x).gradient.map((value) => -value) });
  expect((await minimize(wrong, [1, 1, 1, 1], { l1: 0.01 })).status).toBe("line-search-failed");
});
