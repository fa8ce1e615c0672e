import { hasTestData, testData } from "@tenfold/config/testing";
import * as tf from "@tensorflow/tfjs";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();

it("exports a model of timestamps only where float32 keeps its predictions", async () => {
  const times = Array.from({ length: 200 }, (_, i) => 1.7e9 + i);
  const data = file(
    "times.csv",
    `time,label\n${times.map((t, i) => `${t + (i % 3) / 4},${+(i >= 100)}`).join("\n")}`,
  );
  const [model, out] = [file("times.safetensors"), file("times.json")];
  await tenfold("train", data, "--out", model);
  const refused = await tenfold("export", model, "--out", out);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("--centre")]);
  expect((await tenfold("export", model, "--out", out, "--centre")).code).toBe(0);

  const { weightsManifest, ...rest } = JSON.parse(readFileSync(out, "utf8"));
  const weightData = new Uint8Array(readFileSync(file("times.weights.bin"))).buffer;
  const layers = await tf.loadLayersModel(
    tf.io.fromMemory({ ...rest, weightSpecs: weightsManifest[0].weights, weightData }),
  );
  const rows = [97, 102].map((i) => [times[i] - rest.userDefinedMetadata.centres[0]]);
  expect(layers.predict(tf.tensor(rows)).argMax(1).arraySync()).toEqual([0, 1]);
});

describe.skipIf(!hasTestData)("on files that once gave a false claim", () => {
  const fault = (name) => testData("faults", name);
  const train = async (name, ...options) =>
    (await tenfold("train", fault(name), "--json", ...options)).json();

  it("reaches the optimum of nearly separable classes", async () => {
    const { status, cost } = await train("near-separable.npz");
    expect(status).toBe("converged");
    expect(cost / 0.0036109016).toBeNear(1, 1e-4);
  });

  it("finds no optimum where one class is apart", async () => {
    expect((await train("separable.csv", "--lambda", "0")).status).toBe("no-optimum");
  });

  it("does not scale a table as pixels", async () => {
    const result = await train("spend.csv.gz", "--model", "mlp", "--test", fault("spend-test.csv.gz"));
    expect(result.testAccuracy).toBeGreaterThan(0.99);
  });

  it("keeps timestamps on the tfjs engine", async () => {
    expect((await train("ts.csv", "--engine", "tfjs")).trainAccuracy).toBeGreaterThan(0.985);
  });
});
