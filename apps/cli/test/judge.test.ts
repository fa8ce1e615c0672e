import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { patients } from "../../../packages/tabular/test/patients.js";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();
const rows = patients();
const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(","));
const data = file("patients.csv", lines.join("\n"));
const model = file("patients.safetensors");
const train = (...options) => tenfold("train", data, "--label", "ill", "--ignore", "grade", ...options);
const predict = async (...given) =>
  (await tenfold("predict", ...given, data, "--probabilities", "--json")).json();

beforeAll(() => train("--lambda", "0", "--out", model));

it("shows the baseline, the ROC curve and each threshold, from held-out rows", async () => {
  const [text, json] = await Promise.all([train("--cv"), train("--cv", "--json", "--threshold", "0.3")]);
  expect(text.stdout).toMatch(/Baseline[^]+ROC AUC +0\.\d{4}[^]+ROC curve of yes[^]+0\.5 .+← in use/);
  const { cv, cvAuc } = json.json();
  expect(text.stdout).toContain(cvAuc.toFixed(4));
  const { precision, recall } = cv.perClass[1];
  expect(cv.thresholds.find(({ threshold }) => threshold === 0.3)).toMatchObject({ precision, recall });
});

it("applies a threshold, and a model keeps it", async () => {
  const kept = file("kept.safetensors");
  await tenfold("export", model, "--threshold", "0.2", "--out", kept);
  const [plain, given, own] = await Promise.all([
    predict(model),
    predict("--threshold", "0.2", model),
    predict(kept),
  ]);
  expect(given.predictions).toEqual(plain.probabilities.map(([, p]) => (p >= 0.2 ? "yes" : "no")));
  expect(given.predictions).not.toEqual(plain.predictions);
  expect(own).toEqual(given);
  const refused = await tenfold("export", kept, "--out", file("kept.mat"));
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("threshold of 0.2")]);
});

it("refuses a threshold for three classes, and an L1 term for a network", async () => {
  const three = await tenfold("train", data, "--label", "grade", "--threshold", "0.2");
  expect([three.code, three.stderr]).toEqual([2, expect.stringContaining("two classes, but there are 3")]);
  const network = await train("--model", "mlp", "--l1-ratio", "1");
  expect([network.code, network.stderr]).toEqual([
    2,
    expect.stringContaining("--l1-ratio needs --model softmax"),
  ]);
});

it("explains a fit, with tests only where it is unpenalised", async () => {
  const { coefficients } = (await tenfold("explain", model, data, "--json")).json();
  expect(coefficients.find(({ feature }) => feature === "age")).toMatchObject({
    class: "yes",
    weight: expect.closeTo(0.116136, 5),
    standardError: expect.closeTo(0.013609, 5),
  });
  const lasso = file("lasso.safetensors");
  await train("--l1-ratio", "1", "--lambda", "30", "--out", lasso);
  const { stdout, stderr } = await tenfold("explain", lasso, data);
  expect(stdout).toMatch(/feature +weight +odds ratio +effect\n +age[^]+weights are exactly 0/);
  expect(stderr).toContain("penalised, with λ = 30");
});

it("replaces its own ONNX file, and no other", async () => {
  const [own, other] = [file("own.onnx"), file("other.onnx", "\x08\x08\x12\x07pytorch")];
  for (let time = 0; time < 2; time++) expect((await tenfold("export", model, "--out", own)).code).toBe(0);
  expect((await tenfold("export", model, "--out", other)).code).not.toBe(0);
  expect(readFileSync(other, "utf8")).toContain("pytorch");
});
