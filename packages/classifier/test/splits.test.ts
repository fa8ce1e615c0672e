import { crossValidate, fromThetas, stratifiedFolds, stratifiedSplit } from "@tenfold/classifier";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const sortedLabels = (sizes) => sizes.flatMap((size, k) => Array(size).fill(k));
const countOf = (k, y, rows) => rows.filter((row) => y[row] === k).length;
const ascending = (...parts) => parts.flatMap((part) => [...part]).sort((a, b) => a - b);
const classSizes = fc.array(fc.integer({ min: 5, max: 40 }), { minLength: 2, maxLength: 6 });

describe("stratifiedSplit", () => {
  it("parts the rows, with every class in proportion", () => {
    const fractions = fc.double({ min: 0.05, max: 0.8, noNaN: true });
    fc.assert(
      fc.property(classSizes, fractions, fc.nat(), (sizes, testFraction, seed) => {
        const y = sortedLabels(sizes);
        const { train, test } = stratifiedSplit(y, { testFraction, seed });
        expect(ascending(train, test)).toEqual([...y.keys()]);
        expect(test.length).toBe(Math.max(1, Math.round(y.length * testFraction)));
        sizes.forEach((size, k) =>
          expect(Math.abs(countOf(k, y, test) - size * testFraction)).toBeLessThanOrEqual(1),
        );
      }),
    );
  });

  it("depends on the seed alone", () => {
    const y = sortedLabels([50, 30]);
    expect(stratifiedSplit(y, { seed: 1 })).toEqual(stratifiedSplit(y, { seed: 1 }));
    expect(stratifiedSplit(y, { seed: 1 })).not.toEqual(stratifiedSplit(y, { seed: 2 }));
  });

  it("refuses what cannot be split", () => {
    expect(() => stratifiedSplit([0, 0, 1, 1], { testFraction: 20 })).toThrow("between 0 and 1");
    expect(() => stratifiedSplit([0, 1])).toThrow("no class has a second row");
  });
});

describe("stratifiedFolds", () => {
  it("tests each row once, with every class in proportion", () => {
    fc.assert(
      fc.property(classSizes, fc.integer({ min: 2, max: 10 }), (sizes, folds) => {
        const y = sortedLabels(sizes);
        const splits = stratifiedFolds(y, { folds });
        expect(ascending(...splits.map(({ test }) => test))).toEqual([...y.keys()]);
        for (const { train, test } of splits) {
          expect(ascending(train, test)).toEqual([...y.keys()]);
          sizes.forEach((size, k) => expect(Math.abs(countOf(k, y, test) - size / folds)).toBeLessThan(1));
        }
      }),
    );
  });

  it("trains on a class's only row in every fold", () => {
    for (const { train } of stratifiedFolds(sortedLabels([1, 6]), { folds: 3 })) expect(train).toContain(0);
  });

  it("refuses more folds than rows", () => {
    expect(() => stratifiedFolds([0, 0, 1, 1])).toThrow("(4), but is 5");
  });
});

describe("crossValidate", () => {
  const X = Array.from({ length: 10 }, (_, i) => [i]);
  const y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1];
  const model = fromThetas([[[-6.5, 1]]]);

  it("fits each fold's rows, and scores the others", async () => {
    const fits = [];
    const fit = (rows, labels, fold) => fits.push([[...rows.data], labels, fold.index]) && { model };
    const result = await crossValidate(fit, X, y, { folds: 3 });
    expect(fits).toEqual(
      stratifiedFolds(y, { folds: 3 }).map(({ train }, index) => [
        [...train],
        [...train].map((i) => y[i]),
        index,
      ]),
    );
    expect(result.folds.map(({ rows }) => rows)).toEqual([4, 3, 3]);
    expect(result.accuracy).toBeNear(0.8, 1e-15);
  });

  it("gives no estimate when cancelled", async () => {
    const controller = new AbortController();
    const fit = () => (controller.abort(), { model });
    await expect(crossValidate(fit, X, y, { signal: controller.signal })).rejects.toThrow("aborted");
  });
});
