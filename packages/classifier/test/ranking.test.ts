import {
  averagePrecision,
  crossValidate,
  evaluate,
  Model,
  rocAuc,
  thresholdCurve,
} from "@tenfold/classifier";
import { describe, expect, it } from "vitest";

// The figures are scikit-learn's.
describe("ranking", () => {
  const y = [0, 1, 1, 0, 1, 0, 0, 1, 1, 0];
  const P = [0.1, 0.4, 0.4, 0.4, 0.8, 0.8, 0.2, 0.9, 0.1, 0].map((p) => [1 - p, p]);

  it("counts a tie as half, and tied rows as one threshold", () => {
    expect(rocAuc(y, P, [0, 1])).toBeCloseTo(0.72, 14);
    expect(averagePrecision(y, P, [0, 1])).toBeCloseTo(0.711111111111111, 14);
    const curve = thresholdCurve(y, P, [0, 1]);
    expect([...curve.thresholds]).toEqual([0.9, 0.8, 0.4, 0.2, 0.1, 0]);
    expect([...curve.precision]).toEqual([1, 2 / 3, 2 / 3, 4 / 7, 5 / 9, 0.5]);
    expect([...curve.recall]).toEqual([0.2, 0.4, 0.8, 0.8, 1, 1]);
    expect([...curve.falsePositiveRate]).toEqual([0, 0.2, 0.4, 0.6, 0.8, 1]);
    expect(thresholdCurve(y, P, [0, 1], 0).thresholds[0]).toBe(1);
  });

  it("averages several classes, less any that has no rows", () => {
    const labels = [..."abccbac"];
    // prettier-ignore
    const Q = [[.5, .3, .2], [.5, .3, .2], [.1, .1, .8], [.3, .5, .2], [.2, .6, .2], [.3, .3, .4], [.4, .2, .4]];
    expect(rocAuc(labels, Q, [..."abc"])).toBeCloseTo(0.75, 14);
    expect(averagePrecision(labels, Q, [..."abc"])).toBeCloseTo(0.6161375661375661, 14);
    expect(
      rocAuc(
        labels,
        Q.map((row) => [...row, 0]),
        [..."abcd"],
      ),
    ).toBeCloseTo(0.75, 14);
  });

  it("has no answer for one class, and refuses what is no probability", () => {
    for (const label of [0, 1]) {
      expect(rocAuc([label, label], P.slice(0, 2), [0, 1])).toBeNaN();
      expect(averagePrecision([label, label], P.slice(0, 2), [0, 1])).toBeNaN();
    }
    expect(() => rocAuc([0, 1], [P[0], [0, NaN]], [0, 1])).toThrow(
      "rocAuc: NaN, in row 2, is not a probability",
    );
  });

  it("pools the folds, and gives the baseline", async () => {
    const layers = [{ weights: [[1]], bias: [-0.5] }];
    const model = new Model({ kind: "binary", classes: [0, 1], layers, output: "sigmoid" });
    const [X, labels] = [
      [...P.map(([, p]) => [p]), [-1], [-2]],
      [...y, 0, 0],
    ];
    const whole = await evaluate(model, X, labels);
    expect(whole.auc).toBeCloseTo(0.8, 14);
    expect(whole.baselineAccuracy).toBe(7 / 12);
    const folded = await crossValidate(() => ({ model }), X, labels, { folds: 3 });
    for (const name of ["auc", "averagePrecision", "accuracy", "baselineAccuracy", "confusion", "curve"])
      expect(folded[name]).toEqual(whole[name]);
    expect([...folded.losses]).toEqual(Array.from(folded.tested, (row) => whole.losses[row]));
  });
});
