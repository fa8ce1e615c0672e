import { evaluate, stratifiedFolds } from "@tenfold/classifier";
import { fitLogistic } from "@tenfold/logreg";
import { fitNetwork } from "@tenfold/nn";
import { SparseMatrix } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { crossValidateTable, loadTableModel, trainTable } from "../src/index.js";
import { rowsOf, train } from "./rows.js";

const customers = rowsOf(120, (i, uniform) => {
  const spend = uniform();
  return {
    id: BigInt(1000 + i),
    spend: i % 10 ? spend : null,
    visits: BigInt(i % 7),
    since: new Date(Date.UTC(2020, 0, 1 + ((i * 37) % 100))),
    town: ["Ely", "York", "Bath"][i % 3],
    member: uniform() < 0.5,
    label: spend + 0.3 * uniform() > 0.65,
  };
});

describe("plain objects", async () => {
  const { model, notes } = await train(customers);
  const row = { spend: 0.99, visits: 2n, since: new Date(), town: "Ely", member: true };

  it("are trained on, saved, loaded and predicted, with boolean labels", () => {
    const copy = loadTableModel(model.save());
    expect([
      copy.classes,
      copy.predict(row),
      copy.predict([{ ...row, spend: 0.01 }]),
      copy.predict([]),
    ]).toEqual([[false, true], true, [false], []]);
    expect(copy.probabilities(customers)).toEqual(model.probabilities(customers));
    expect(notes).toContain('Left out as naming rows, not describing them: column "id".');
  });

  it("may come from a driver that gives strings, and 1 for true", () =>
    expect(model.probabilities({ ...row, spend: "0.990", visits: "2", member: 1 })).toEqual(
      model.probabilities(row),
    ));

  it("may lack a key only where training had gaps", () => {
    const { spend, town, ...rest } = row;
    expect(model.probabilities({ ...rest, town })).toEqual(model.probabilities({ ...row, spend: null }));
    expect(() => model.predict({ ...rest, spend, twon: town })).toThrow(
      'predict: it lacks the column "town"',
    );
  });

  it.each([
    [["1", "01"]],
    [["yes", "Yes"]],
    [[1.5, 2]],
    [[2n ** 60n, 2n ** 60n + 1n]],
    [[new Date(0), new Date(1)]],
  ])("give back their labels as they were (%#)", async (labels) => {
    const { model } = await train(rowsOf(8, (i) => ({ x: i % 2, label: labels[i % 2] })));
    expect(model.predict([{ x: 0 }, { x: 1 }])).toEqual(labels);
  });

  it("leave out a row with no label, and count it", async () => {
    const more = await train([...customers, { ...row, label: null }, { ...row, spend: 1e6 }]);
    expect(more.model.probabilities(row)).toEqual(model.probabilities(row));
    expect(more.notes).toContain("Left out 2 rows that have no label.");
  });

  it.each([
    [[], "there are no rows"],
    [[{ x: 1 }], 'it has no column "label"'],
    [[{ x: 1, label: 1 }, null], "row 2 must be an object"],
    [
      [
        { x: 1, label: 1 },
        { x: 2, label: "1" },
      ],
      "of type number and string",
    ],
  ])("are refused where they cannot serve (%#)", (rows, message) =>
    expect(train(rows)).rejects.toThrow(message),
  );
});

describe("standardising", () => {
  const rows = rowsOf(80, (_, uniform) => {
    const [a, b] = [uniform(), uniform()];
    return { a, b, label: Number(a - b + uniform() > 0.5) };
  });
  const moved = rows.map(({ a, b, label }) => ({ a: a / 1e6, b: 1e4 * b + 1e7, label }));
  const matrixOf = (some) => some.map(({ a, b }) => [a, b]);

  it.each([
    ["logistic regression", undefined, 1e-8],
    ["a network", (X, y) => fitNetwork(X, y, { hidden: [3], maxIterations: 10 }), 1e-3],
  ])("makes %s the same in any units, and it takes those units", async (_, fit, tolerance) => {
    const [one, other] = await Promise.all([rows, moved].map((some) => train(some, { fit })));
    expect(other.model.classifier.probabilities(matrixOf(moved))).toBeNear(
      one.model.probabilities(rows),
      tolerance,
    );
  });

  it("is undone by scale: none", async () => {
    const y = rows.map(({ label }) => label);
    expect((await train(rows, { scale: "none" })).cost).toBe((await fitLogistic(matrixOf(rows), y)).cost);
  });

  it("notes a far column, so that float32 can centre it", async () => {
    const { model } = await train(rows.map((row) => ({ ...row, a: 1.7e9 + 100 * row.a })));
    expect(model.classifier.farColumns.map(({ column }) => column)).toEqual([0]);
  });
});

it("keeps many categories sparse, with the model that a dense X gives", async () => {
  const rows = rowsOf(1500, (i, uniform) => ({
    shop: `s${i % 300}`,
    x: uniform(),
    label: Number(i % 300 < 300 * uniform()),
  }));
  const { model, cost } = await train(rows, { scale: "none" });
  const { X, y } = model.encode(rows);
  expect([X instanceof SparseMatrix, X.columns, X.data.length]).toEqual([true, 301, 3000]);
  expect(cost / (await fitLogistic(X.toDense(), y)).cost).toBeNear(1, 1e-4);
});

describe("cross-validation", () => {
  const labels = customers.map(({ label }) => String(label));
  const pick = (rows) => Array.from(rows, (row) => customers[row]);

  it("scores each fold as a model that was trained on the other rows alone", async () => {
    const { folds } = await crossValidateTable(customers, { label: "label", folds: 3 });
    for (const [f, split] of stratifiedFolds(labels, { folds: 3 }).entries()) {
      const { model } = await train(pick(split.train));
      const { X, y } = model.encode(pick(split.test));
      expect(folds[f].logLoss).toBeNear((await evaluate(model.classifier, X, y)).logLoss, 1e-9);
    }
  });

  it("learns the encoding anew in the folds that choose λ", async () => {
    const rows = rowsOf(40, (i) => ({ comment: `the word${i} was ${i % 2 ? "good" : "bad"}` }));
    const widths = new Set();
    const fit = (X, y, options) =>
      fitLogistic(X, y, {
        ...options,
        encodeFold(split) {
          const fold = options.encodeFold(split);
          widths.add(fold.train.columns).add(fold.test.columns);
          return fold;
        },
      });
    const { model, lambda } = await trainTable(rows, { label: "label", lambda: "cv", fit });
    expect([model.classifier.inputs, [...widths]]).toEqual([44, [36]]);
    expect(lambda).toBeLessThan(1);
  });
});
