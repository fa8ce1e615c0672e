import { trainingSet } from "@tenfold/classifier";
import { describe, expect, it } from "vitest";

const X = [[1], [2], [3], [4]];

describe("trainingSet", () => {
  it.each([
    { y: [7, 3, 3, 7], classes: [3, 7] },
    { y: [10, 9, 9, 10], classes: [9, 10] },
    { y: ["dog", "cat", "cat", "dog"], classes: ["cat", "dog"] },
    { y: Uint8Array.of(1, 0, 0, 1), classes: [0, 1] },
    { y: [[1], [-1], [-1], [1]], classes: [-1, 1] },
  ])("keeps the labels $classes as given, in order", ({ y, classes }) => {
    expect(trainingSet(X, y)).toMatchObject({
      classes,
      labels: Int32Array.of(1, 0, 0, 1),
      weights: undefined,
    });
  });

  it.each([
    [X, [5, 5, 5, 5], "fit: y has one class only (5)"],
    [[[1, 2], [3]], [0, 1], "fit: X has 2 columns in row 1 but 1 in row 2."],
    [[[1], [NaN]], [0, 1], "NaN in row 2, column 1"],
    [[[], []], [0, 1], "X is empty"],
    [X, [0, 1], "X has 4 rows but y has 2 labels"],
    [X, [0, 1, NaN, 1], "y has NaN in row 3"],
    [X, ["a", "b", null, "a"], "y has null in row 3"],
    [X, [1, "1", 2, 2], 'mixes text and numbers: 1 in row 1, "1" in row 2'],
    [X, Array(4).fill([0, 1]), "y has 2 values in row 1"],
    [Array(30).fill([1]), Array.from({ length: 30 }, (_, i) => i + 0.5), "measurements, not classes"],
    [Array(1001).fill([1]), Array.from({ length: 1001 }, (_, i) => i), "the limit is 1000"],
  ])("says what is wrong, and where: %#", (rows, y, message) => {
    expect(() => trainingSet(rows, y, {}, "fit")).toThrow(message);
  });

  it.each([
    [{ sampleWeights: [1, 2, 0, 4] }, [1, 2, 0, 4]],
    [{ classWeights: "balanced" }, [2 / 3, 2 / 3, 2 / 3, 2]],
    [{ classWeights: "balanced", sampleWeights: [1, 1, 4, 2] }, [2 / 3, 2 / 3, 8 / 3, 4]],
    [{ classWeights: { 7: 5 } }, [1, 1, 1, 5]],
    [{ classWeights: new Map([[3, 0.5]]), sampleWeights: [1, 2, 3, 4] }, [0.5, 1, 1.5, 4]],
  ])("combines sample and class weights: %j", (options, weights) => {
    expect(trainingSet(X, [3, 3, 3, 7], options).weights).toBeNear(weights, 1e-15);
  });

  it.each([
    [{ sampleWeights: [1, 1] }, "2 entries for 4 rows"],
    [{ sampleWeights: [1, -1, 1, 1] }, "-1 in row 2"],
    [{ sampleWeights: [1, 1, 1, 0] }, "fewer than two classes"],
    [{ classWeights: { 8: 1 } }, 'names "8", which is not a label'],
    [{ classWeights: { 7: NaN } }, 'gives "7" NaN'],
    [{ classWeights: "even" }, 'must be "balanced"'],
  ])("refuses the weights %j", (options, message) => {
    expect(() => trainingSet(X, [3, 3, 3, 7], options)).toThrow(message);
  });
});
