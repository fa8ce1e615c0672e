import { loadModel, Model } from "@tenfold/classifier";
import { fitNetwork } from "@tenfold/nn";
import { describe, expect, it } from "vitest";
import { explain, trainTable } from "../src/index.js";
import { patients } from "./patients.js";

// From statsmodels' Logit and MNLogit on these rows: class, feature, weight, standard error and p.
const STATSMODELS = {
  ill: [
    ["yes", "(intercept)", -5.8769479, 0.75367639, 6.3041999e-15],
    ["yes", "age", 0.11613592, 0.013608582, 1.413473e-17],
    ["yes", "dose", -1.8103161, 0.51894785, 0.00048585611],
    ["yes", "dose is missing", 1.1210175, 0.43225995, 0.0095035644],
    ["yes", "ward=north", -0.2642815, 0.33245962, 0.42665532],
    ["yes", "ward=south", 1.2001254, 0.34238724, 0.00045631607],
    ["yes", "ward is missing", 0.011833628, 0.34773058, 0.97285241],
  ],
  grade: [
    ["low", "(intercept)", 9.2706399, 1.0801007, 9.23295e-18],
    ["low", "age", -0.19516511, 0.020093376, 2.6564826e-22],
    ["low", "dose", 3.1179386, 0.73958327, 2.4888919e-5],
    ["low", "dose is missing", -0.57975048, 0.61811977, 0.34828254],
    ["low", "ward=north", 0.053108269, 0.45447132, 0.90697317],
    ["low", "ward=south", -3.3718421, 0.56660277, 2.6654067e-9],
    ["low", "ward is missing", -0.31701648, 0.47265023, 0.50239823],
    ["mid", "(intercept)", 5.2671647, 0.89112986, 3.4074194e-9],
    ["mid", "age", -0.097224541, 0.01511464, 1.2554299e-10],
    ["mid", "dose", 1.5975148, 0.57328485, 0.0053264398],
    ["mid", "dose is missing", -0.13193682, 0.44922186, 0.76898655],
    ["mid", "ward=north", 0.30541071, 0.38899287, 0.43237624],
    ["mid", "ward=south", -0.96135148, 0.368422, 0.0090707539],
    ["mid", "ward is missing", 0.11786996, 0.39892191, 0.76763391],
  ],
};

const rows = patients();
const find = ({ coefficients }, feature, label) =>
  coefficients.find((own) => own.feature === feature && (label === undefined || own.class === label));

async function explained(label, options = {}, data = rows) {
  const ignore = [label === "ill" ? "grade" : "ill"];
  const { model } = await trainTable(data, { label, ignore, lambda: 0, ...options });
  return { model, ...(await explain(model, model.encode(data))) };
}

describe.each(["ill", "grade"])("an unpenalised fit of %s", (label) => {
  it("has statsmodels' weights, standard errors and p-values", async () => {
    const result = await explained(label);
    expect(result).toMatchObject({ references: ["ward=east"], aliased: [], unbounded: [], notes: [] });
    expect(result.coefficients).toHaveLength(STATSMODELS[label].length);
    for (const [own, feature, weight, standardError, p] of STATSMODELS[label]) {
      const found = find(result, feature, own);
      expect(found.weight).toBeNear(weight, 1e-5);
      expect(found.standardError / standardError).toBeNear(1, 1e-5);
      expect(found.p / p).toBeNear(1, 1e-4);
    }
  });

  it("has the same weights from its file alone", async () => {
    const result = await explain(loadModel((await explained(label)).model.save()));
    for (const [own, feature, weight] of STATSMODELS[label])
      expect(find(result, feature, own).weight).toBeCloseTo(weight, 4);
    expect(result.notes).toEqual([expect.stringContaining("they need the rows")]);
  });
});

describe("coefficients", () => {
  it("rank by effect, whatever a column's unit", async () => {
    const { coefficients } = await explained(
      "ill",
      {},
      rows.map((row) => ({ ...row, age: 365 * row.age })),
    );
    expect(
      coefficients
        .slice(0, 2)
        .map(({ feature }) => feature)
        .sort(),
    ).toEqual(["age", "ward=south"]);
    expect(coefficients.at(-1).feature).toBe("(intercept)");
    const { weight, oddsRatio, standardError, interval } = find({ coefficients }, "age");
    expect(oddsRatio).toBe(Math.exp(weight));
    expect((interval[1] - weight) / standardError).toBeCloseTo(1.959964, 6);
  });

  it.each([
    [{ lambda: 1e-9 }, "penalised"],
    [{ classWeights: "balanced" }, "with no weights"],
  ])("have no p-values with %o", async (options, why) => {
    const { coefficients, notes } = await explained("ill", options);
    expect(
      coefficients.filter(({ p, standardError }) => p !== undefined || standardError !== undefined),
    ).toEqual([]);
    expect(notes).toEqual([expect.stringContaining(why)]);
  });

  it("have no p-values from other rows", async () => {
    const { model } = await explained("ill");
    expect((await explain(model, model.encode(rows.slice(0, 200)))).notes[0]).toContain(
      "rows that it was trained on",
    );
  });

  it("name an aliased column, and leave the others as they were", async () => {
    const result = await explained(
      "ill",
      {},
      rows.map((row) => ({ ...row, born: 2020 - row.age })),
    );
    expect(result.aliased).toEqual(["born"]);
    expect(find(result, "age").standardError).toBeNear(STATSMODELS.ill[1][3], 1e-6);
  });

  it("name a level that separates its rows, and never take it for the reference", async () => {
    const extra = rows.slice(0, 6).map((row) => ({ ...row, ward: "acute", ill: "yes" }));
    const result = await explained("ill", {}, [...rows, ...extra]);
    expect(result).toMatchObject({ unbounded: ["ward=acute"], references: ["ward=east"] });
    expect(find(result, "ward=acute").p).toBeUndefined();
    expect(find(result, "age").standardError).toBeNear(STATSMODELS.ill[1][3], 1e-6);
  });

  it("of one-vs-all are each class's own binary fit's", async () => {
    const all = await explained("grade", { model: "ova" });
    const one = await explained(
      "grade",
      {},
      rows.map((row) => ({ ...row, grade: row.grade === "low" })),
    );
    expect(find(all, "age", "low").standardError).toBeNear(find(one, "age").standardError, 1e-9);
    expect(all.referenceClass).toBeUndefined();
  });
});

describe("a network's importances", () => {
  it("rank the columns, each as a whole", async () => {
    const data = rows.map((row, i) => ({ noise: (i * 37) % 11, ...row }));
    const fit = (X, y) => fitNetwork(X, y, { hidden: [4], lambda: 3, solver: "lbfgs" });
    const { importances, coefficients } = await explained("ill", { fit }, data);
    expect(importances.map(({ feature }) => feature)).toEqual([
      "age",
      expect.any(String),
      expect.any(String),
      "noise",
    ]);
    expect(coefficients).toEqual([]);
  });

  it("are 0 for a column that it does not use, and the whole lead for its only one", async () => {
    const layers = [
      { weights: [[5], [0]], bias: [0] },
      { weights: [[5]], bias: [0] },
    ];
    const model = new Model({ kind: "mlp", classes: [0, 1], layers, activation: "tanh", output: "sigmoid" });
    const X = Array.from({ length: 2000 }, (_, i) => [i % 2 ? 1 : -1, i]);
    const { importances } = await explain(model, { X, y: X.map((_, i) => i % 2) });
    expect(importances[1]).toEqual({
      feature: "2",
      importance: expect.closeTo(0, 12),
      deviation: expect.closeTo(0, 12),
      accuracyLost: 0,
    });
    expect(importances[0].accuracyLost).toBeCloseTo(0.5, 1);
    await expect(explain(model)).rejects.toThrow("need labelled rows");
  });
});
