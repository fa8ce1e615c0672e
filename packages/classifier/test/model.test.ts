import { classify, fromThetas, inCourseForm, Model, toThetas } from "@tenfold/classifier";
import { Tensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { MODELS, plainProbabilities, randomModel, randomRows } from "./models.js";

const X = randomRows(40, 4);
const linear = (weights, parts) =>
  new Model({
    kind: "softmax",
    output: "softmax",
    layers: [{ weights, bias: weights[0].map(() => 0) }],
    ...parts,
  });

describe.each(Object.entries(MODELS))("%s", (_, model) => {
  const expected = X.map((row) => plainProbabilities(model, row));

  it("gives the formulas' probabilities, and the likeliest label", () => {
    expect(model.probabilities(X)).toBeNear(expected, 1e-13);
    expect(model.predict(X)).toEqual(expected.map((p) => model.classes[p.indexOf(Math.max(...p))]));
  });

  it.each([
    ["simd", 1e-13],
    ["tfjs", 1e-5],
  ])("gives them on %s", async (engine, tolerance) => {
    const result = await classify(model, X, { engine });
    expect(result.engine).toBe(engine);
    expect(result.predictions).toEqual(model.predict(X));
    expect(result.logProbabilities.data.map(Math.exp)).toBeNear(expected, tolerance);
  });

  it("keeps them in the course's form", () => {
    const { classes, activation, output } = inCourseForm(model);
    const thetas = toThetas(inCourseForm(model));
    expect(activation).not.toBe("tanh");
    expect(thetas.at(-1).rows).toBe(classes.length);
    expect(fromThetas(thetas, { classes, activation, output }).probabilities(X)).toBeNear(expected, 1e-13);
  });

  it("names a value that is not finite, which a saturated unit would hide", () => {
    expect(() => model.predict([X[0], [0, 0, Infinity, 0]])).toThrow("Infinity in row 2, column 3");
    expect(() => model.probabilities([[NaN, 0, 0, 0]])).toThrow("NaN in row 1, column 1");
  });
});

describe("Model", () => {
  it("gives a row the same answer in any block, on any number of threads", () => {
    const model = randomModel([2000, 3]);
    const rows = randomRows(300, 2000);
    const P = model.probabilities(rows, { threads: 2 });
    expect(P.data).toEqual(model.probabilities(rows, { threads: 1 }).data);
    for (const i of [0, 130, 131, 299]) expect(P.row(i)).toBeNear(plainProbabilities(model, rows[i]), 1e-11);
  });

  it("is exact at scores of 1000", async () => {
    const softmax = linear([[1000, 1000, -1000]], { classes: [1, 2, 3] });
    expect([...softmax.probabilities([[1]]).data]).toEqual([0.5, 0.5, 0]);
    const binary = linear([[1000]], { kind: "binary", output: "sigmoid", classes: [0, 1] });
    expect((await classify(binary, [[1]])).logProbabilities.get(0, 0)).toBe(-1000);
  });

  it("tells sigmoid outputs apart where all round to 0 or to 1", () => {
    const model = linear([[800, 900]], { kind: "ova", output: "sigmoid", classes: ["a", "b"] });
    expect(model.predict([[1], [-1]])).toEqual(["b", "a"]);
    expect(model.probabilities([[-1]])).toBeNear([1, 0], 1e-15);
  });

  it("refuses rows of the wrong width, and scores that overflow", () => {
    expect(() => MODELS.ova.predict([[1, 2, 3]])).toThrow("predict: the model takes 4 columns, but X has 3.");
    expect(() => linear([[1e9, 0]], { classes: [0, 1] }).predict([[1], [1e308]])).toThrow(
      "row 2 of X are too large",
    );
  });

  it("predicts nothing for no rows", () => {
    expect(MODELS.ova.predict(Tensor.zeros([0, 4]))).toEqual([]);
  });

  it("does not change with the arrays that it was made from", () => {
    const weights = new Tensor(Float64Array.of(1, -1), [1, 2]);
    const classes = ["a", "b"];
    const model = new Model({
      kind: "softmax",
      output: "softmax",
      classes,
      layers: [{ weights, bias: [0, 0] }],
    });
    weights.data.reverse();
    classes.reverse();
    expect(model.predict([[1]])).toEqual(["a"]);
    expect(() => (model.kind = "ova")).toThrow(TypeError);
  });

  it.each([
    [{ classes: ["a", "b"] }, "3 softmax outputs cannot serve 2 classes"],
    [{ classes: ["a", "b", "a"] }, "repeats a label"],
    [{ activation: "gelu" }, "activation must be one of sigmoid, tanh, relu"],
    [{ layers: [{ weights: [[1, 2, NaN]], bias: [0, 0, 0] }] }, "NaN in row 1, column 3"],
    [{ layers: [...MODELS.ova.layers, ...MODELS.ova.layers] }, "layer 2 takes 4 inputs, but layer 1 gives 3"],
    [{ input: { image: { width: 20, height: 20, order: "rows" } } }, "4 inputs are not a 20×20 picture"],
  ])("refuses parts that do not fit: %#", (parts, message) => {
    expect(() => MODELS.softmax.with(parts)).toThrow(message);
  });
});

describe("fromThetas", () => {
  const sines = (step, start, shape) =>
    Tensor.fromColumnMajor(
      Float64Array.from({ length: shape[0] * shape[1] }, (_, i) => Math.sin(start + i * step)),
      shape,
    );

  it("predicts as the course's functions do", () => {
    // prettier-ignore
    expect(fromThetas([[[1, -6, 3], [-2, 4, -3]]]).predict([[1, 7], [4, 5], [7, 8], [1, 4]])).toEqual([1, 2, 2, 1]);
    const network = fromThetas([sines(0.5, 0, [4, 3]), sines(0.3, 0, [4, 5])]);
    expect(network.predict(sines(1, 1, [8, 2]))).toEqual([4, 1, 1, 4, 4, 4, 4, 2]);
  });

  it("points to a transposed matrix", () => {
    expect(() => fromThetas([Tensor.zeros([401, 25]), Tensor.zeros([10, 26])])).toThrow("transposed");
  });
});
