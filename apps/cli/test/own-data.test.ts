import { loadModel } from "@tenfold/classifier";
import { hasTestData, testData } from "@tenfold/config/testing";
import { modelToVariables, readModel } from "@tenfold/loader";
import { matFiles, readMat, writeMat } from "@tenfold/matfile";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { labelWriter } from "../src/terminal/labels.js";
import { BIN, scratch, tenfold } from "./tenfold.js";

const file = scratch();
const fruit = (rows, from = 0) =>
  Array.from({ length: rows }, (_, i) => i + from).map((i) =>
    i % 2 ? `${150 + (i % 7)},green,apple` : `${20 + (i % 5)},${i % 4 ? "red" : "green"},=plum`,
  );
const table = (rows) => ["grams,colour,label", ...rows].join("\n");
const training = file("fruit.csv", table(fruit(40)));
const testing = file("test.csv", table([...fruit(3, 50), "21,red,apple"]));
const saved = file("fruit.safetensors");

let report;
beforeAll(async () => {
  report = (await tenfold("train", training, "--test", testing, "--cv", "--out", saved, "--json")).json();
});

describe.concurrent("a table, from training to prediction", () => {
  it("keeps accuracy on training, test and held-out rows apart", () => {
    expect(report).toMatchObject({
      status: "converged",
      trainAccuracy: 1,
      testAccuracy: 0.75,
      cvAccuracy: 1,
    });
  });

  it("does not pass training accuracy off as a test", async () => {
    const { stdout } = await tenfold("train", training, "--hidden", "4", "--test", training);
    expect(stdout).toContain("3-4-2 network");
    expect(stdout).toMatch(/Test accuracy +not measured/);
  });

  it("evaluates", async () => {
    // prettier-ignore
    const expected = { accuracy: 0.75, classes: ["=plum", "apple"], confusion: [[2, 0], [1, 1]] };
    expect((await tenfold("evaluate", saved, testing, "--json")).json()).toMatchObject(expected);
  });

  it("predicts with a model of format version 1, from columns in any order, as CSV that stays text", async () => {
    const fixture = fileURLToPath(new URL("fixtures/table-version-1.safetensors", import.meta.url));
    const { stdout } = await tenfold(
      "predict",
      fixture,
      file("new.csv", "colour,grams\ngreen,155\nred,19\n"),
    );
    expect(stdout).toBe(`prediction\napple\n"'=plum"\n`);
  });

  it.skipIf(process.platform === "win32")(
    "keeps the best model so far on Ctrl-C, beside the old one",
    async () => {
      const old = file("kept.safetensors", readFileSync(saved));
      const child = spawn(process.execPath, [
        BIN,
        "train",
        training,
        "--hidden",
        "4",
        "--epochs",
        "100000000",
        "--out",
        old,
      ]);
      // Training starts straight after the note about the label.
      await once(child.stderr, "data");
      await setTimeout(300);
      child.kill("SIGINT");
      expect(await once(child, "exit")).toEqual([130, null]);
      expect(readFileSync(old)).toEqual(readFileSync(saved));
      expect(loadModel(readFileSync(file("kept.partial.safetensors"))).kind).toBe("mlp");
    },
  );

  it("asks for --label where it is unclear or absent", async () => {
    const unclear = file(
      "two.mat",
      writeMat({
        X: [
          [1, 2],
          [3, 4],
          [5, 6],
          [7, 8],
        ],
        a: [1, 2, 1, 2],
        b: [5, 5, 6, 6],
      }),
    );
    expect(await tenfold("train", unclear)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("a or b could be. Name the label with --label"),
    });
    expect(await tenfold("evaluate", saved, file("bare.csv", "grams,colour\n20,red\n"))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("it has no labels"),
    });
  });

  it("refuses a damaged model", async () => {
    const result = await tenfold(
      "predict",
      file("cut.safetensors", readFileSync(saved).subarray(0, -1)),
      testing,
    );
    expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("is damaged") });
  });

  it("exports files that TensorFlow.js's manifest ties together", async () => {
    await tenfold("export", saved, "--out", file("web.json"));
    const [{ paths, weights }] = JSON.parse(readFileSync(file("web.json"), "utf8")).weightsManifest;
    expect(weights.map(({ shape }) => shape)).toEqual([[3, 2], [2]]);
    expect(readFileSync(file(paths[0]))).toHaveLength(4 * 8);
  });

  it("exports a MAT file that comes back whole", async () => {
    const model = loadModel(readFileSync(saved));
    const bytes = writeMat(modelToVariables(model));
    expect((await readMat(bytes)).variables[0]).toMatchObject({
      name: "all_theta",
      tensor: { shape: [2, 4] },
    });
    const back = await readModel(bytes, { formats: [matFiles] });
    expect(back).toMatchObject({ classes: model.classes, input: model.input });
    expect(back.probabilities([[90, 1, 0]])).toBeNear(model.probabilities([[90, 1, 0]]), 1e-14);
  });

  it.skipIf(!hasTestData)("reaches the optimum of the course's ex2data1.txt", async () => {
    const result = (
      await tenfold("train", testData("course/ex2data1.txt"), "--lambda", "0", "--json")
    ).json();
    expect(result).toMatchObject({ status: "converged", trainAccuracy: 0.89, testAccuracy: null });
    expect(result.cost / 0.2034977016).toBeNear(1, 1e-4);
  });
});

describe("labels of pictures", () => {
  const image = { width: 20, height: 20, order: "columns" };
  const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

  it("shows 10 as the digit 0 only among the course's labels", () => {
    expect(labelWriter(upTo(1, 10), image)(10)).toBe("0");
    expect(labelWriter(upTo(0, 10), image)(10)).toBe("10");
    expect(labelWriter(upTo(1, 11), image)(10)).toBe("10");
    expect(labelWriter(upTo(1, 10), undefined)(10)).toBe("10");
  });
});
