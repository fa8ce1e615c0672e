import { assertGradient } from "@tenfold/gradcheck";
import { Random, Tensor } from "@tenfold/tensor-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ctcLoss } from "../src/conv/index.js";

const random = new Random(2);
const scores = (rows, classes) =>
  new Tensor(
    Float64Array.from({ length: rows * classes }, () => random.normal(0, 2)),
    [rows, classes],
  );

/** −ln P(label), by listing every path. */
function byEveryPath({ data, rows, columns }, label) {
  const probability = (k, t) =>
    Math.exp(data[t * columns + k]) /
    data.subarray(t * columns, (t + 1) * columns).reduce((sum, z) => sum + Math.exp(z), 0);
  let total = 0;
  for (let code = 0; code < columns ** rows; code++) {
    const path = Array.from(code.toString(columns).padStart(rows, "0"), Number);
    const spelt = path.filter((k, t) => k !== 0 && k !== path[t - 1]);
    if (`${spelt}` === `${label}`) total += path.reduce((product, k, t) => product * probability(k, t), 1);
  }
  return -Math.log(total);
}

describe("ctcLoss", () => {
  it("sums every path that spells the label", () => {
    const labels = fc.array(fc.constantFrom(1, 2), { maxLength: 4 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 6 }), labels, (frames, label) => {
        const Z = scores(frames, 3);
        expect(ctcLoss(Z, [label]).losses[0]).toBeCloseTo(byEveryPath(Z, label), 11);
      }),
    );
  });

  it("passes gradcheck, with repeats, an empty label and a label that only just fits", () => {
    const labels = [[1, 1, 3], [], [2, 3, 2, 1], [3, 3, 3, 3]];
    const f = (x) => {
      const { losses, gradient } = ctcLoss(new Tensor(x, [28, 4]), labels);
      return { cost: losses.reduce((sum, loss) => sum + loss), gradient: gradient.data };
    };
    assertGradient(f, scores(28, 4).data);
  });

  it("gives a label that cannot fit an infinite loss and no gradient", () => {
    const { losses, gradient } = ctcLoss(scores(4, 3), [
      [1, 1],
      [1, 2],
    ]);
    expect([losses[0], Number.isFinite(losses[1])]).toEqual([Infinity, true]);
    expect([...gradient.data].map((value) => value === 0)).toEqual([
      ...Array(6).fill(true),
      ...Array(6).fill(false),
    ]);
  });

  it("stays exact where probabilities underflow", () => {
    const frames = 2000;
    const { losses, gradient } = ctcLoss(Array(frames).fill([5000, 0]), [[1]]);
    expect(losses[0]).toBeCloseTo(5000 - Math.log(frames), 8);
    expect(gradient.data.slice(0, 2)).toBeNear([1 / frames, -1 / frames], 1e-9);
  });

  it("refuses what it cannot score", () => {
    expect(() => ctcLoss(scores(4, 3), [[1], [0]])).toThrow("label 2 has 0, but symbols run from 1 to 2");
    expect(() => ctcLoss(scores(4, 3), [[3]])).toThrow("label 1 has 3");
    expect(() => ctcLoss(scores(5, 3), [[1], [2]])).toThrow("cannot be shared equally among 2 labels");
    expect(() => ctcLoss([[0, NaN]], [[1]])).toThrow("not finite");
  });
});
