import { hasTestData, testData } from "@tenfold/config/testing";
import { openData } from "@tenfold/loader/node";
import { fitLogistic } from "@tenfold/logreg";
import { fitNetwork } from "@tenfold/nn";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { TableModel, toOnnx, trainTable } from "../src/index.js";
import { patients } from "./patients.js";

const rows = patients();

it("refuses, by name, what ONNX cannot express", async () => {
  const fitted = async (more) =>
    (
      await trainTable(
        rows.map((row, i) => ({ ...row, ...more(i) })),
        { label: "ill" },
      )
    ).model;
  const dated = await fitted((i) => ({ seen: new Date(2024, 0, (i * 7) % 90) }));
  await expect(toOnnx(dated)).rejects.toThrow('column "seen" (dates)');
  const clashing = await fitted((i) => ({ prediction: i % 3 }));
  await expect(toOnnx(clashing)).rejects.toThrow('would be named "prediction"');
});

// CI's onnx step names the folder of onnxruntime-node, which is too large to be a dependency.
describe.skipIf(!process.env.TENFOLD_ONNXRUNTIME)("in ONNX Runtime", () => {
  async function run(model, feeds) {
    const ort = createRequire(import.meta.url)(process.env.TENFOLD_ONNXRUNTIME);
    const session = await ort.InferenceSession.create(await toOnnx(model), { logSeverityLevel: 3 });
    const inputs = session.inputMetadata.map(({ name, type }) => [
      name,
      new ort.Tensor(type, ...feeds(name, type)),
    ]);
    const { probabilities, prediction } = await session.run(Object.fromEntries(inputs));
    return { probabilities: [...probabilities.data], predictions: prediction.data };
  }

  async function expectSame(model, data) {
    const { probabilities, predictions } = await run(model, (name, type) => [
      data.map(({ [name]: cell }) => (type === "string" ? String(cell ?? "") : parseFloat(cell))),
      [data.length, 1],
    ]);
    const own = model.probabilities(data).flat();
    expect(probabilities).toHaveLength(own.length);
    expect(own.reduce((worst, p, at) => Math.max(worst, Math.abs(p - probabilities[at])), 0)).toBeLessThan(
      1e-12,
    );
    expect(predictions).toEqual(model.predict(data).map(String));
  }

  const network = (options) => ({ fit: (X, y) => fitNetwork(X, y, { hidden: [5, 4], ...options }) });
  const ROOMS = ["007", "7.5", "12", "b", "B", "x ray"];
  const roomed = rows.map((row, i) => ({ ...row, room: i < 12 ? `annex ${i}` : ROOMS[i % 6] }));
  const strange = ["west", "SOUTH", " North", "NA", "n/a", "?", ""].flatMap((ward) =>
    ["7", "12.0", "X Ray", "B", "annex 3", "roof", null].map((room) => ({
      age: null,
      dose: Infinity,
      ward,
      room,
    })),
  );

  it.each([
    ["binary", "ill", {}],
    ["softmax", "grade", {}],
    ["one-vs-all", "grade", { model: "ova" }],
    ["ReLU", "ill", network({})],
    ["tanh", "grade", network({ activation: "tanh", output: "sigmoid" })],
    ["sigmoid", "grade", network({ activation: "sigmoid" })],
    ["default network", "grade", { fit: (X, y) => fitNetwork(X, y) }],
  ])("a %s model takes raw columns, with gaps and new categories", async (_, label, options) => {
    const { model } = await trainTable(roomed, {
      label,
      ignore: [label === "ill" ? "grade" : "ill"],
      ...options,
    });
    await expectSame(model, [...roomed, ...strange]);
  });

  it("keeps a threshold", async () => {
    const { model } = await trainTable(rows, { label: "ill", ignore: ["grade"] });
    await expectSame(new TableModel(model.classifier.with({ threshold: 0.2 })), rows);
  });

  it("a model of arrays takes X, however large its scores", async () => {
    const { model } = await fitLogistic(
      [
        [0, 1],
        [1, 0],
        [2, 2],
      ],
      [4, 5, 6],
      { model: "ova" },
    );
    const X = [
      [0.5, 1],
      [-1e4, 3e4],
      [1e5, -1e5],
    ];
    const { probabilities, predictions } = await run(model, () => [X.flat(), [3, 2]]);
    model.probabilities(X).data.forEach((p, at) => expect(probabilities[at]).toBeCloseTo(p, 12));
    expect(predictions).toEqual(model.predict(X).map(String));
  });

  it.skipIf(!hasTestData).each([
    ["titanic-train.csv", "survived", "titanic-test.csv"],
    ["telco.csv", "churn", "telco.csv"],
    ["adult.data.gz", 15, "adult.test.gz"],
  ])("gives the probabilities of %s", async (name, label, other) => {
    const { model } = await trainTable((await openData(testData("tables", name), { label })).table);
    const bytes = readFileSync(testData("tables", other));
    const text = String(other.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    const { header } = model.encoding;
    const parsed = Papa.parse(text, { header, skipEmptyLines: true, comments: "|", delimiter: "," }).data;
    const data = header
      ? parsed
      : parsed.map((cells) => Object.fromEntries(cells.map((cell, j) => [j + 1, cell])));
    const { name: key } = model.encoding.columns.find(({ kind }) => kind === "category");
    await expectSame(model, [...data, { ...data[0], [key || 2]: "never seen" }]);
  });
});
