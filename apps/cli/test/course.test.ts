import { hasTestData, testData } from "@tenfold/config/testing";
import { lrCostFunction } from "@tenfold/logreg";
import { writeMat } from "@tenfold/matfile";
import { nnCostFunction } from "@tenfold/nn";
import { Tensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { diagnose } from "../src/course/diagnose.js";
import { checkLogisticCost } from "../src/course/ex3.js";
import { checkNetworkCosts } from "../src/course/ex4.js";
import { loadCourseData, loadCourseWeights } from "../src/course/materials.js";
import { BUNDLED, referenceFor } from "../src/course/references.js";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();
const data = await loadCourseData();
const weights = await loadCourseWeights("course", data);
const [Theta1, Theta2] = weights.thetas;
const byId = ({ exercises }) =>
  Object.fromEntries(exercises.flatMap(({ checkpoints }) => checkpoints.map((each) => [each.id, each])));

describe.concurrent("tenfold course", () => {
  it("passes every checkpoint on the bundled digits and weights", async () => {
    const { code, stdout } = await tenfold("course");
    expect(stdout).toContain("10 of 10 checkpoints passed");
    expect(stdout).toContain("Tenfold's own weights");
    expect(stdout).toContain("not a measure of generalisation");
    expect(code).toBe(0);
  });

  it.skipIf(!hasTestData)("gives the course's values on the course's files", async () => {
    const files = ["--data", testData("course/ex3data1.mat"), "--weights", testData("course/ex3weights.mat")];
    const result = byId((await tenfold("course", ...files, "--json")).json());
    expect(Object.values(result).map(({ ok }) => ok)).toEqual(Array(10).fill(true));
    expect(
      ["nn-accuracy", "nn-cost", "nn-cost-regularized", "nn-cost-lambda3"].map((id) => result[id].value),
    ).toBeNear([0.9752, 0.287629165161319, 0.383769859090923, 0.576051246950133], 1e-12);
  });

  it("neither passes nor fails weights that it does not know", async () => {
    const own = file(
      "own.mat",
      writeMat({
        Theta1,
        Theta2: new Tensor(
          Theta2.data.map((x) => 2 * x),
          Theta2.shape,
        ),
      }),
    );
    const { code, json } = await tenfold("course", "ex3-nn", "--weights", own, "--json");
    expect(byId(json())["nn-accuracy"]).toMatchObject({ value: BUNDLED.accuracy, expected: null, ok: null });
    expect(code).toBe(0);
  });

  it("does not fail the bundled weights on data that they were never for", async () => {
    const { code, json } = await tenfold(
      "course",
      "ex4",
      "--data",
      file("small.csv", "x,label\n1,a\n2,a\n3,b\n4,b"),
      "--json",
    );
    const result = byId(json());
    expect([result["nn-cost"].ok, result["gradient-check"].ok, result["trained-accuracy"].ok, code]).toEqual([
      null,
      true,
      null,
      0,
    ]);
  });

  it.each([
    ["transposed", { Theta1: Theta1.transpose(), Theta2: Theta2.transpose() }],
    ["untrained", { Theta1: Tensor.zeros(Theta1.shape), Theta2 }],
  ])("exits 1 on %s weights, and says so", async (fault, variables) => {
    const { code, stdout } = await tenfold(
      "course",
      "ex3-nn",
      "--weights",
      file(`${fault.length}.mat`, writeMat(variables)),
    );
    expect(stdout).toContain(fault);
    expect(code).toBe(1);
  });
});

describe("the likely cause", () => {
  const rows = Array.from({ length: 500 }, (_, i) => 10 * i);
  const [X, y] = [data.X.selectRows(rows), rows.map((row) => data.y[row])];
  const mapRows = (matrix, change) =>
    Array.from({ length: matrix.rows }, (_, i) => change([...matrix.row(i)]));
  const tensorOf = (nested) =>
    new Tensor(Float64Array.from(nested.flat()), [nested.length, nested[0].length]);
  const interceptLast = (theta) => tensorOf(mapRows(theta, ([first, ...rest]) => [...rest, first]));

  it.each([
    ["intercept column is missing", { thetas: [tensorOf(mapRows(Theta1, (row) => row.slice(1))), Theta2] }],
    ["already has the intercept", { X: tensorOf(mapRows(X, (row) => [1, ...row])) }],
    ["intercept is in the last column", { thetas: [Theta1, Theta2].map(interceptLast) }],
    ["gives the digit 0 the label 10", { y: y.map((label) => label % 10) }],
    ["each digit plus 1", { y: y.map((label) => (label % 10) + 1) }],
    ["its unit comes last", { thetas: [Theta1, Theta2.selectRows([9, 0, 1, 2, 3, 4, 5, 6, 7, 8])] }],
    ["reshaped by rows", { thetas: [Theta1, Theta2].map((theta) => theta.transpose().reshape(theta.shape)) }],
    [
      "reshaped by columns",
      { thetas: [Theta1, Theta2].map(({ data, shape }) => Tensor.fromColumnMajor(data, shape)) },
    ],
    [
      "pictures are transposed",
      { X: tensorOf(mapRows(X, (row) => row.map((_, i) => row[(i % 20) * 20 + Math.floor(i / 20)]))) },
    ],
  ])("in the files: %s", (cause, { thetas = weights.thetas, ...changed }) => {
    expect(diagnose(thetas, { X, y, ...changed })).toContain(cause);
  });

  it("in the code: a regularised intercept, or no penalty", () => {
    const withIntercept = (theta, ...rest) => {
      const { cost, gradient } = lrCostFunction(theta, ...rest);
      return { cost: cost + (3 / 10) * theta[0] ** 2, gradient };
    };
    expect(checkLogisticCost(withIntercept).cause).toContain("intercept is regularised");
    const unpenalised = checkNetworkCosts(data, weights, {}, (...args) =>
      nnCostFunction(...args.slice(0, 6), 0),
    );
    expect(unpenalised.map(({ ok }) => ok)).toEqual([true, false, false]);
    expect(unpenalised[1].cause).toContain("penalty");
  });
});

it("knows the bundled weights by their fingerprint, and not once one has changed", () => {
  expect(referenceFor(weights.thetas)).toBe(BUNDLED);
  expect(
    referenceFor([Theta1, new Tensor(Theta2.data.with(9, Theta2.data[9] + 1e-9), Theta2.shape)]),
  ).toBeUndefined();
});
