import { readFileSync } from "node:fs";
import { evaluate } from "@tenfold/classifier";
import { hasTestData, testData } from "@tenfold/config/testing";
import { courseDigits } from "@tenfold/datasets-digits";
import { Random } from "@tenfold/tensor-core";
import { describe, expect, test } from "vitest";
import { clouds } from "../../classifier/test/contract.js";
import { fitLogistic } from "../src/index.js";

const column = (values) => values.map((value) => [value]);

/** J of a binary or softmax model, from its predictions on the raw columns. */
async function costOf(model, X, y, lambda) {
  const squares = model.layers[0].weights.data.reduce((sum, w) => sum + lambda * w * w, 0);
  return (await evaluate(model, X, y)).logLoss + squares / (2 * y.length);
}

describe("default settings reach the optimum", () => {
  test.each([
    ["ova", 0.1, 0.416138684602],
    ["softmax", 1, 0.213622563337],
  ])("of %s on the course's digits", async (model, lambda, optimum) => {
    const { X, y } = await courseDigits();
    const fit = await fitLogistic(X, y, { model, lambda });
    expect(fit.status).toBe("converged");
    expect(fit.cost / optimum).toBeNear(1, 1e-4);
    expect(fit.iterations).toBeLessThan(90);
  });

  test("of pixels from 0 to 255, which the penalty hardly holds, without a crawl at first", async () => {
    const { X, y } = await courseDigits();
    const { cost } = await fitLogistic(X.mul(255), y, { maxIterations: 30 });
    expect(cost).toBeLessThan(0.1);
  });

  test("of four points", async () => {
    const { weights, bias } = (await fitLogistic(column([1, 2, 3, 4]), [0, 0, 1, 1])).model.layers[0];
    expect([weights, bias]).toBeNear([0.95828595, -2.39571487], 1e-7);
  });

  test.skipIf(!hasTestData)("of ex2data1, with no penalty", async () => {
    const rows = readFileSync(testData("course/ex2data1.txt"), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(",").map(Number));
    const fit = await fitLogistic(
      rows.map((row) => row.slice(0, 2)),
      rows.map((row) => row[2]),
      { lambda: 0 },
    );
    expect(fit.status).toBe("converged");
    expect(fit.cost).toBeNear(0.2034977016, 1e-9);
  });

  test("of XOR, at its start", async () => {
    const X = [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ];
    const fit = await fitLogistic(X, [0, 1, 1, 0]);
    expect(fit).toMatchObject({ status: "converged", iterations: 0 });
    expect(fit.model.probabilities(X)).toBeNear(Array(8).fill(0.5), 0);
  });

  // With no penalty, the optimum is the same under any invertible change of columns.
  test.each([
    ["scaled, shifted and constant", ([a, b]) => [a * 1e4, b + 1e4, 5]],
    ["tiny and huge", ([a, b]) => [a * 1e-200, b * 1e200]],
    ["repeated", ([a, b]) => [a, b, a, a + b]],
    ["nearly equal", ([a, b]) => [1.7e9 + 1e6 * a, 1.7e9 + 1e6 * a + 10 * b]],
  ])("with %s columns", async (_, distort) => {
    const { X, y } = clouds([0, 1, 2], 100, 1, 1.5);
    const [clean, raw] = await Promise.all(
      [X, X.map(distort)].map((rows) => fitLogistic(rows, y, { lambda: 0 })),
    );
    expect(raw.status).toBe("converged");
    expect(await costOf(raw.model, X.map(distort), y, 0)).toBeNear(clean.cost, 1e-7);
  });

  test("of large data whose signal hides below float32's precision", async () => {
    const random = new Random(1);
    const hidden = Array.from({ length: 30_000 }, () => random.normal());
    const y = hidden.map((value) => Number(value > random.normal()));
    const X = hidden.map((value) => {
      const time = random.normal(1.7e9, 1e7);
      return [time, time + 100 * value, ...Array.from({ length: 35 }, () => random.next())];
    });
    const { model, cost } = await fitLogistic(X, y);
    expect(cost).toBeLessThan((await fitLogistic(column(hidden), y, { lambda: 0 })).cost);
    expect(await costOf(model, X, y, 1)).toBeNear(cost, 1e-6);
  });

  test("of large data in which a few rows hold 999999999", async () => {
    const random = new Random(3);
    const X = Array.from({ length: 40_000 }, () => Array.from({ length: 30 }, () => random.normal()));
    const y = X.map((row) => Number(row[0] > random.normal()));
    const clean = await fitLogistic(X, y);
    const wild = X.map((row, i) => (y[i] === 1 && i % 5000 < 2 ? row.with(0, 999_999_999) : row));
    expect((await fitLogistic(wild, y)).cost).toBeLessThan(clean.cost);
  });

  test.each([
    ["rare, large values and a rare class", 20_000, 60, -6],
    ["many more columns than rows, of wildly different scales", 100, 12_000, 0],
  ])("of data with %s", async (_, rows, columns, intercept) => {
    const random = new Random(5);
    const kinds = [
      () => random.normal(1e4, 1),
      () => (random.next() < 0.01 ? random.uniform(0, 1e5) : 0),
      () => random.normal(0, 1e-3),
    ];
    const w = Array.from({ length: columns }, (_, j) => (j % 3 === 1 ? random.normal(0, 1e-4) : 0));
    const X = Array.from({ length: rows }, () => w.map((_, j) => kinds[j % 3]()));
    const y = X.map((row) => Number(row.reduce((z, x, j) => z + x * w[j], intercept) > random.normal(0, 2)));
    const [fit, tight] = [await fitLogistic(X, y), await fitLogistic(X, y, { tolerance: 1e-12 })];
    expect(fit.status).toBe("converged");
    expect(fit.cost / tight.cost).toBeNear(1, 1e-4);
  });

  test.each(["softmax", "ova"])(
    "in few iterations, by a Hessian for each class of a sharp %s problem",
    async (model) => {
      const random = new Random(3);
      const centres = Array.from({ length: 12 }, () =>
        Array.from({ length: 61 }, () => random.normal(0, 0.5)),
      );
      const y = Array.from({ length: 3000 }, (_, i) => i % 12);
      const X = y.map((k) => centres[k].map((centre) => Math.max(0, random.normal(centre - 0.3))));
      const options = { model, lambda: 0.1, sampleWeights: y.map((_, i) => i % 4) };
      const [fit, tight] = [
        await fitLogistic(X, y, options),
        await fitLogistic(X, y, { ...options, tolerance: 1e-12 }),
      ];
      expect(fit.cost / tight.cost).toBeNear(1, 1e-4);
      expect(fit.iterations).toBeLessThan(30);
    },
  );

  test.each([
    [
      "word counts",
      1000,
      5000,
      4,
      0.1,
      (random, row) => row.map((_, j) => (random.next() < 3 / (5 + j) ? 1 + random.integer(3) : 0)),
    ],
    [
      "one-hot groups",
      2000,
      1100,
      20,
      1,
      (random, row) => {
        for (let j = 0; j < row.length; j += 10) row[j + random.integer(10)] = 1;
        return row;
      },
    ],
  ])(
    "of many columns of %s, which can stand in for the intercept",
    async (_, rows, columns, classes, lambda, fill) => {
      const random = new Random(1);
      const data = new Float32Array(rows * columns);
      for (let i = 0; i < rows; i++) data.set(fill(random, new Float32Array(columns)), i * columns);
      const y = Array.from({ length: rows }, (_, i) =>
        data[i * columns] > 0 ? random.integer(2) : random.integer(classes),
      );
      const X = { data, shape: [rows, columns] };
      const [fit, tight] = [
        await fitLogistic(X, y, { lambda }),
        await fitLogistic(X, y, { lambda, tolerance: 1e-9 }),
      ];
      expect(fit.cost / tight.cost).toBeNear(1, 1e-4);
    },
  );

  test("of wide data", async () => {
    const random = new Random(2);
    const X = Array.from({ length: 60 }, () => Array.from({ length: 6000 }, () => random.normal(3)));
    const y = X.map((_, i) => i % 3);
    const [fit, tight] = [await fitLogistic(X, y), await fitLogistic(X, y, { tolerance: 1e-12 })];
    expect((await costOf(fit.model, X, y, 1)) / tight.cost).toBeNear(1, 1e-4);
  });
});

describe("with no penalty", () => {
  const overlapping = clouds([0, 1, 2], 50, 1, 1.5);
  const oneApart = overlapping.X.map(([a, b], i) => [a + (overlapping.y[i] === 0 ? 20 : 0), b]);
  const oneSidedFlag = overlapping.X.map((row, i) => [...row, Number(i < 3)]);

  test.each([
    ["separable classes", column([1, 2, 3, 4]), [0, 0, 1, 1], "no-optimum"],
    ["classes that only touch", column([1, 2, 2, 3]), [0, 0, 1, 1], "no-optimum"],
    ["one class apart", oneApart, overlapping.y, "no-optimum"],
    ["a flag that only one class has", oneSidedFlag, overlapping.y, "no-optimum"],
    ["overlapping classes", overlapping.X, overlapping.y, "converged"],
    ["a far outlier", column([1, 2, 3, 4, 1e4]), [0, 1, 0, 1, 1], "converged"],
  ])("%s give the right status", async (_, X, y, status) => {
    for (const model of ["softmax", "ova"])
      expect((await fitLogistic(X, y, { model, lambda: 0 })).status).toBe(status);
  });

  test.each([undefined, 1e-5])(
    "one class apart is found whatever path the descent takes, at tolerance %s",
    async (tolerance) => {
      for (let seed = 0; seed < 20; seed++) {
        const random = new Random(seed);
        const y = Array.from({ length: 200 }, (_, i) => i % (3 + (seed % 3)));
        const X = y.map((k) => [random.normal(k === 0 ? 30 : 0, 1.5), random.normal(k, 1.5)]);
        expect((await fitLogistic(X, y, { lambda: 0, tolerance })).status).toBe("no-optimum");
      }
    },
  );
});

test.each(["softmax", "ova"])("in %s, a whole weight is that many copies of a row", async (model) => {
  const { X, y } = clouds([0, 1, 2], 20, 1, 1.5);
  const sampleWeights = y.map((_, i) => i % 3);
  const repeat = (rows) => rows.flatMap((row, i) => Array(sampleWeights[i]).fill(row));
  const [weighted, copied] = [
    await fitLogistic(X, y, { model, sampleWeights }),
    await fitLogistic(repeat(X), repeat(y), { model }),
  ];
  expect(weighted.model.layers[0].weights).toBeNear(copied.model.layers[0].weights, 1e-5);
  expect(weighted.cost).toBeNear(copied.cost, 1e-10);
});

test.each(["softmax", "ova"])(
  "in %s, a class with no weight is never predicted, and changes nothing",
  async (model) => {
    const { X, y } = clouds([0, 1, 2, 3], 20, 1, 1.5);
    const fit = await fitLogistic(X, y, { model, classWeights: { 0: 0 } });
    const without = await fitLogistic(X.slice(20), y.slice(20), { model });
    expect(fit.status).toBe("converged");
    expect(fit.model.probabilities(X)).toBeNear(
      without.model
        .probabilities(X)
        .toArray()
        .map((row) => [0, ...row]),
      1e-6,
    );
  },
);

test("a fit that cannot prove its optimum does not claim it", async () => {
  const random = new Random(1);
  // With no penalty, only a Hessian could, and this one is too large. Each row comes with both labels.
  const rows = Array.from({ length: 10 }, () => Array.from({ length: 4200 }, () => random.normal()));
  const y = [0, 1, 1].flatMap((label) => rows.map(() => label));
  const fit = await fitLogistic([...rows, ...rows, ...rows], y, { lambda: 0 });
  expect(fit).toMatchObject({ status: "stalled", message: expect.stringContaining("nothing proves") });
  expect(fit.cost).toBeNear(Math.log(3) - (2 / 3) * Math.log(2), 1e-9);
});

test("fmincg is converged only at the optimum", async () => {
  const { X, y } = clouds([0, 1], 50, 1, 2);
  const options = { solver: "fmincg", lambda: 0, maxIterations: 1000 };
  expect((await fitLogistic(X, y, options)).status).toBe("converged");
  const stamped = await fitLogistic(
    X.map(([a, b]) => [1.7e9 + a, b]),
    y,
    options,
  );
  expect(stamped.cost).toBeGreaterThan(1.1 * (await fitLogistic(X, y, { lambda: 0 })).cost);
  expect(stamped.status).toBe("stalled");
});

test("cancelling while λ is being chosen trains nothing, and says so", async () => {
  const { X, y } = clouds([0, 1], 50);
  const fit = await fitLogistic(X, y, { lambda: "cv", signal: AbortSignal.abort() });
  expect(fit).toMatchObject({ status: "cancelled", iterations: 0 });
});

test("cross-validation penalises noise heavily, and a clear signal lightly", async () => {
  const random = new Random(4);
  const { X, y } = clouds([0, 1], 60, 1, 1);
  const noise = y.map(() => Array.from({ length: 20 }, () => random.normal()));
  expect((await fitLogistic(noise, y, { lambda: "cv" })).lambda).toBeGreaterThan(30);
  expect(
    (
      await fitLogistic(
        X.map((row) => row.map((x) => x / 100)),
        y,
        { lambda: "cv" },
      )
    ).lambda,
  ).toBeLessThan(0.01);
  await expect(fitLogistic(X, y.with(0, 2), { lambda: "cv" })).rejects.toThrow("2 has only one");
});
