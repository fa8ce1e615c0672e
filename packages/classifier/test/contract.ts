// What every fit function promises. logreg and nn run this suite on each of their models.
import { memory } from "@tensorflow/tfjs-core";
import { Random, toTfTensor } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import { describe, expect, test } from "vitest";
import { onThreads } from "../../tensor-core/test/on-threads.js";
import { accuracy, classify, crossValidate, loadModel, saveModel } from "../src/index.js";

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

/** The points, followed by mostly-zero columns of noise, dense and as compressed rows. */
function padded(X, columns) {
  const random = new Random(1);
  const dense = X.map((row) => [
    ...row,
    ...Array.from({ length: columns }, () => (random.next() < 0.1 ? random.next() : 0)),
  ]);
  const indptr = [0];
  const indices = dense.flatMap((row) => {
    const stored = [...row.keys()].filter((j) => row[j] !== 0);
    indptr.push(indptr.at(-1) + stored.length);
    return stored;
  });
  return {
    dense,
    sparse: { data: dense.flat().filter(Boolean), indices, indptr, shape: [X.length, columns + 2] },
  };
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
      const large = clouds(classes, 5000);
      const run = (threads) =>
        fit(padded(large.X, 100).dense, large.y, { seed: 5, maxIterations: 3, threads });
      expect((await onThreads(run)).model.layers).toEqual((await run(1)).model.layers);
    });

    test("sparse examples give the answers of dense ones", async () => {
      const { dense, sparse } = padded(
        X.map(([a, b]) => [a + 1000, b]),
        40,
      );
      const [{ model }, expected] = [await fit(sparse, y, {}), await fit(dense, y, {})];
      expect(model.probabilities(sparse)).toBeNear(expected.model.probabilities(dense), 1e-4);
      expect((await classify(model, sparse, { engine: "tfjs" })).predictions).toEqual(model.predict(dense));
      const folds = (examples) => crossValidate((X, y) => fit(X, y, {}), examples, y, { folds: 2 });
      expect((await folds(sparse)).accuracy).toBe((await folds(dense)).accuracy);
    });

    test("float32 loses nothing of timestamps", async () => {
      const stamp = (rows) => rows.map(([a, b]) => [1.7e9 + Math.round(50 * a), b]);
      const { model } = await fit(stamp(X), y, { engine: "tfjs" });
      const { predictions, logProbabilities, engine } = await classify(model, stamp(unseen.X), {
        engine: "tfjs",
      });
      expect(engine).toBe("tfjs");
      expect(accuracy(unseen.y, predictions)).toBeGreaterThan(0.92);
      expect(logProbabilities.data.map(Math.exp)).toBeNear(model.probabilities(stamp(unseen.X)), 1e-5);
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
      const { model } = await fit(
        [...X, ...X.map(([a, b], i) => [i % 9 ? a : 1e30, b])],
        [...y, ...y.toReversed()],
        { sampleWeights },
      );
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
