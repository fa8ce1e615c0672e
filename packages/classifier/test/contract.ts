// What every fit function promises. logreg and nn run this suite on each of their models.
import { memory } from "@tensorflow/tfjs-core";
import { Random, toTfTensor } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import { describe, expect, test } from "vitest";
import { accuracy, loadModel, saveModel } from "../src/index.js";

/** Overlapping clouds of points in the plane, one for each class, sorted by class. */
export function clouds(classes, perClass, seed = 1, spread = 0.8) {
  const random = new Random(seed);
  const y = classes.flatMap((label) => Array(perClass).fill(label));
  const X = y.map((label) => {
    const angle = (2 * Math.PI * classes.indexOf(label)) / classes.length;
    return [random.normal(2 * Math.cos(angle), spread), random.normal(2 * Math.sin(angle), spread)];
  });
  return { X, y };
}

export function classifierContract(name, fit, classes = ["ant", "bee", "cat"]) {
  const { X, y } = clouds(classes, 40);
  const unseen = clouds(classes, 100, 2);

  describe(`${name} keeps the classifiers' contract`, () => {
    test.each(["simd", "tfjs"])("it learns on %s, and returns labels as given", async (engine) => {
      const result = await fit(X, y, { engine });
      expect(result.engine).toBe(engine);
      expect(result.model.classes).toEqual(classes);
      expect(accuracy(unseen.y, result.model.predict(unseen.X))).toBeGreaterThan(0.92);
      expect(result.costs).toHaveLength(result.iterations);
      expect(result.cost).toBeLessThan(result.costs[0]);
    });

    test("its probabilities sum to 1, agree with its predictions and survive saving", async () => {
      const { model } = await fit(X, y, {});
      const rows = model.probabilities(X).toArray();
      expect(rows.map((row) => row.reduce((a, b) => a + b))).toBeNear(
        y.map(() => 1),
        1e-12,
      );
      expect(rows.map((row) => classes[row.indexOf(Math.max(...row))])).toEqual(model.predict(X));
      expect(loadModel(saveModel(model)).probabilities(X).toArray()).toEqual(rows);
      expect(() => model.predict([[1, 2, 3, 4]])).toThrow("takes 2 columns, but X has 4");
    });

    test("one seed gives one model, on any number of threads", async () => {
      const [a, b] = await Promise.all([fit(X, y, { seed: 5 }), fit(X, y, { seed: 5, threads: 1 })]);
      expect(a.model.layers).toEqual(b.model.layers);
    });

    test("it learns from raw columns of any scale", async () => {
      const distort = (rows) => rows.map(([a, b]) => [a * 1e4, b + 1e9, 7]);
      const { model } = await fit(distort(X), y, {});
      expect(accuracy(unseen.y, model.predict(distort(unseen.X)))).toBeGreaterThan(0.92);
    });

    test("weights move the boundary, and a row of weight 0 does not count", async () => {
      const blurred = clouds(classes, 60, 3, 2.5);
      const share = async (options) => {
        const { model } = await fit(blurred.X, blurred.y, options);
        return model
          .probabilities(blurred.X)
          .toArray()
          .reduce((sum, row) => sum + row[0], 0);
      };
      expect(await share({ classWeights: new Map([[classes[0], 10]]) })).toBeGreaterThan(
        1.1 * (await share({})),
      );
      const sampleWeights = [...y.map(() => 1), ...y.map(() => 0)];
      const { model } = await fit([...X, ...X], [...y, ...y.toReversed()], { sampleWeights });
      expect(accuracy(unseen.y, model.predict(unseen.X))).toBeGreaterThan(0.92);
    });

    test("cancelling returns the model so far", async () => {
      const controller = new AbortController();
      let seen;
      const onProgress = ({ iteration, model }) => {
        seen = model();
        if (iteration === 2) controller.abort();
      };
      const result = await fit(X, y, { signal: controller.signal, onProgress });
      expect(result).toMatchObject({ status: "cancelled", iterations: 2 });
      expect(result.model.layers).toEqual(seen.layers);
    });

    test("a long fit lets timers run", async () => {
      const controller = new AbortController();
      const onProgress = ({ iteration }) => {
        if (iteration === 1) setTimeout(() => controller.abort());
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 35);
      };
      expect((await fit(X, y, { signal: controller.signal, onProgress })).status).toBe("cancelled");
    });

    test("bad data is refused before any training", async () => {
      await expect(
        fit(
          X,
          y.map(() => classes[0]),
          {},
        ),
      ).rejects.toThrow("one class only");
      await expect(fit(X.with(16, [1]), y, {})).rejects.toThrow("2 columns in row 1 but 1 in row 17");
      await expect(fit(X.with(2, [1, NaN]), y, {})).rejects.toThrow("NaN in row 3, column 2");
      await expect(fit(X, y, { lambda: -1 })).rejects.toThrow("lambda must be");
    });

    test.each([
      ["simd", 100],
      ["tfjs", 2],
    ])("fits on %s leak nothing, however they end", async (engine, fits) => {
      const mine = await toTfTensor(X);
      const { heap } = Machine.for("float64");
      const held = () => [heap.bytesInUse, memory().numTensors];
      const before = held();
      for (let i = 0; i < fits; i++) await fit(mine, y, { engine, maxIterations: 2 });
      await fit(mine, y, { engine, signal: AbortSignal.abort() });
      const onProgress = () => {
        throw new Error("mine");
      };
      await expect(fit(mine, y, { engine, onProgress })).rejects.toThrow("mine");
      expect(held()).toEqual(before);
      expect(mine.arraySync()).toBeNear(X, 1e-6);
    });
  });
}
