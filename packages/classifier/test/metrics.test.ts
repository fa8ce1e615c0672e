import { accuracy, classReport, confusionMatrix, evaluate, logLoss } from "@tenfold/classifier";
import { describe, expect, it } from "vitest";
import { MODELS, randomRows } from "./models.js";

const y = [..."aaaabbbc"];
const predictions = [..."aaabbbab"];

describe("metrics", () => {
  it("counts what was right", () => {
    expect(accuracy(y, predictions)).toBe(5 / 8);
    // prettier-ignore
    expect(confusionMatrix(y, predictions)).toEqual({ classes: [..."abc"], confusion: [[3, 1, 0], [1, 2, 0], [0, 1, 0]] });
  });

  it("gives precision, recall and F1, and leaves an absent class out of their means", () => {
    const { perClass, macro } = classReport(confusionMatrix(y, predictions, ["d"]));
    expect(perClass[1]).toEqual({ label: "b", precision: 1 / 2, recall: 2 / 3, f1: 4 / 7, support: 3 });
    expect(perClass[2]).toEqual({ label: "c", precision: 0, recall: 0, f1: 0, support: 1 });
    expect([macro.precision, macro.recall, macro.f1]).toBeNear([5 / 12, 17 / 36, 37 / 84], 1e-15);
  });

  it("gives the log loss", () => {
    // prettier-ignore
    expect(logLoss(["b", "a"], [[0.5, 0.5], [0.125, 0.875]], ["a", "b"])).toBeNear(Math.log(4), 1e-15);
    expect(() => logLoss(["c"], [[0.5, 0.5]], ["a", "b"])).toThrow('"c", in row 1, is not among the classes');
    expect(() => logLoss(["a"], [[2, -1]], ["a", "b"])).toThrow("not a probability");
  });

  it("refuses lists that cannot be compared", () => {
    expect(() => accuracy([1, 2], [1])).toThrow("2 labels and 1 predictions");
    expect(() => accuracy([], [])).toThrow("0 labels");
    expect(() => accuracy(["1"], [1])).toThrow("text never equals a number");
  });
});

describe("evaluate", () => {
  const model = MODELS.ova;
  const X = randomRows(y.length, 4);

  it("agrees with the single metrics", async () => {
    const result = await evaluate(model, X, y);
    expect(result).toMatchObject({
      accuracy: accuracy(y, model.predict(X)),
      ...confusionMatrix(y, model.predict(X)),
    });
    expect(result.logLoss).toBeNear(logLoss(y, model.probabilities(X), model.classes), 1e-14);
  });

  it("counts a label that the model does not know as a mistake", async () => {
    const result = await evaluate(model, X, ["z", ...model.predict(X).slice(1)]);
    expect(result).toMatchObject({ accuracy: 7 / 8, logLoss: Infinity, classes: [..."abcz"] });
  });
});
