import { ENGINES } from "@tenfold/config/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  adamOnProduct,
  adamState,
  crossEntropyAlong,
  dropoutMask,
  gram,
  Random,
  withEngine,
} from "../src/index.js";
import { map, product, randomMatrix, sigmoid, softmax, sum, transpose } from "./reference.js";

const side = fc.integer({ min: 1, max: 37 });

describe.each(ENGINES)("$engine in $dtype", ({ tolerance, ...options }) => {
  const on = (job) => () => withEngine(options, job);
  /** Checks a property on random shapes, with `draw(rows, columns)` for values. */
  const onShapes = (check) =>
    on((e) =>
      fc.assert(
        fc.property(side, side, side, fc.nat(), (m, n, k, seed) => {
          const random = new Random(seed);
          e.tidy(() => check(e, (...shape) => randomMatrix(random, ...shape), m, n, k));
        }),
        { numRuns: 40 },
      ),
    );

  test(
    "multiplies, with either side transposed and a bias",
    onShapes((e, draw, m, n, k) => {
      const [A, B, bias] = [draw(m, k), draw(k, n), draw(1, n)];
      const expected = map(product(A, B), (value, _, j) => value + bias[0][j]);
      for (const transposeA of [false, true]) {
        for (const transposeB of [false, true]) {
          const [a, b] = [e.matrix(transposeA ? transpose(A) : A), e.matrix(transposeB ? transpose(B) : B)];
          const C = e.read(e.matmul(a, b, { transposeA, transposeB, bias: e.matrix(bias) }));
          expect(C.shape).toEqual([m, n]);
          expect(C).toBeNear(expected, tolerance);
        }
      }
    }),
  );

  test.each([
    [200, 270, 261, 1],
    [2100, 30, 10, 1],
    [2101, 31, 1, 1],
    [2100, 30, 10, 0.3],
    [130, 90, 1, 0.1],
    [130, 90, 25, 0.4],
    [130, 90, 67, 0.2],
    [130, 90, 32, 0.2],
    [3000, 20, 23, 0.5],
    [3, 66000, 2, 0.01],
    [66000, 3, 2, 0.001],
    [100, 100, 3, 0],
  ])("multiplies %i×%i examples by %i columns, at density %f", (m, n, k, density) =>
    withEngine(options, (e) => {
      const random = new Random(m);
      const [X, W, D] = [
        randomMatrix(random, m, n, density),
        randomMatrix(random, n, k),
        randomMatrix(random, m, k),
      ];
      const examples = e.examples(X);
      const bias = e.matrix(W[0]);
      const scores = map(product(X, W), (value, _, j) => value + W[0][j]);
      expect(e.read(e.matmul(examples, e.matrix(W), { bias }))).toBeNear(scores, 5 * tolerance);
      expect(e.read(e.matmul(examples, e.matrix(D), { transposeA: true }))).toBeNear(
        product(transpose(X), D),
        5 * tolerance,
      );
      const chosen = [m - 1, 0, 1, 0];
      const batch = e.selectRows(examples, chosen);
      expect(e.read(e.matmul(batch, e.matrix(W), { bias }))).toBeNear(
        chosen.map((i) => scores[i]),
        5 * tolerance,
      );
    }),
  );

  test.each([
    [7, 3, 1],
    [300, 150, 1],
    [700, 43, 0.4],
    [90, 64, 0.1],
    [9000, 5, 0.01],
  ])("forms a weighted Gram matrix of %i×%i examples at density %f", (m, n, density) =>
    withEngine(options, async (e) => {
      const random = new Random(m);
      const [X, w] = [randomMatrix(random, m, n, density), randomMatrix(random, m, 1)];
      const G = e.read(await gram(e, e.examples(X), e.matrix(w))).toArray();
      expect(G).toBeNear(
        product(
          transpose(X),
          map(X, (x, i) => x * w[i][0]),
        ),
        5 * tolerance,
      );
      expect(G).toEqual(transpose(G));
    }),
  );

  test.each([Float32Array, Float64Array])("shifts and scales sparse examples from a %o", (Type) =>
    withEngine(options, (e) => {
      // Column 0 is shifted by its usual value, and column 1 by one that float32 only comes near.
      const X = map(randomMatrix(new Random(1), 200, 70, 0.1), (x, _, j) =>
        j < 2 ? Math.fround([3, 0.1][j] + x) : x,
      );
      const shift = Float64Array.from(X[0], (_, j) => [3, 0.1][j] ?? 0);
      const scale = Float64Array.from(X[0], (_, j) => (j === 1 ? 1e8 : j));
      const data = Type.from(X.flat());
      const identity = e.matrix(Array.from(shift, (_, i) => Array.from(shift, (_, j) => Number(i === j))));
      const packed = e.read(
        e.matmul(e.examples({ data, shape: [200, 70] }, { shift, scale }), identity),
      ).data;
      const errors = data.map((x, i) => packed[i] / ((x - shift[i % 70]) * scale[i % 70]) - 1 || 0);
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-6);
    }),
  );

  test(
    "scales examples before rounding them",
    on((e) => {
      const scaling = { shift: Float64Array.of(1e9, 0, 1), scale: Float64Array.of(2, 1e-200, 1) };
      const X = e.examples([[1e9 + 0.25, 3e200, 1]], scaling);
      const identity = e.matrix([
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]);
      expect(e.read(e.matmul(X, identity))).toBeNear([0.5, 3, 0], tolerance);
    }),
  );

  test(
    "adds, multiplies, sums and rearranges",
    onShapes((e, draw, m, n) => {
      const [A, B] = [draw(3 * m, n), draw(3 * m, n)];
      const [a, b] = [e.matrix(A), e.matrix(B)];
      const products = map(A, (value, i, j) => value * B[i][j]);
      expect(e.read(e.addScaled(a, -0.5, b))).toBeNear(
        map(A, (value, i, j) => value - B[i][j] / 2),
        tolerance,
      );
      expect(e.read(e.multiply(a, b))).toBeNear(products, tolerance);
      expect(e.dot(a, b)).toBeNear(sum(products), tolerance);
      expect(e.read(e.columnSums(a))).toBeNear(transpose(A).map(sum), tolerance);
      expect([...e.read(e.argmax(a)).data]).toEqual(A.map((row) => row.indexOf(Math.max(...row))));
      expect(e.read(e.transpose(a)).toArray()).toEqual(transpose(A));
      expect(e.read(e.stackRows([a, e.selectRows(b, [m, 0])])).toArray()).toEqual([...A, B[m], B[0]]);
    }),
  );

  test.each([
    ["sigmoid", sigmoid, (z) => sigmoid(z) * sigmoid(-z)],
    ["tanh", Math.tanh, (z) => 1 / Math.cosh(z) ** 2],
    ["relu", (z) => Math.max(z, 0), (z) => Number(z > 0)],
  ])("computes %s and its slope", (name, g, slope) =>
    withEngine(options, (e) => {
      const z = [0, 1e30, -1e30, 1000, -1000, ...Array.from({ length: 5001 }, (_, i) => (i - 2500) / 64)];
      const A = e.activate(name, e.matrix(z));
      expect(e.read(A)).toBeNear(z.map(g), tolerance / 50);
      const gradient = e.activationGradient(name, A, e.matrix(z.map(() => 2)));
      expect(e.read(gradient)).toBeNear(
        z.map((value) => 2 * slope(value)),
        tolerance / 10,
      );
    }),
  );

  test(
    "computes both cross-entropies, with and without weights",
    onShapes((e, draw, m, n) => {
      const Z = map(draw(m, n), (z) => 4 * z);
      const Y = map(Z, (_, i, j) => Number(j === i % n));
      expect(e.read(e.activate("softmax", e.matrix(Z)))).toBeNear(softmax(Z), tolerance);
      for (const weighted of [false, true]) {
        const W = map(Z, (_, i) => (weighted ? i % 3 : 1));
        for (const [output, P] of [
          ["sigmoid", map(Z, sigmoid)],
          ["softmax", softmax(Z)],
        ]) {
          const losses = map(
            P,
            (p, i, j) => -W[i][j] * Math.log(Y[i][j] ? p : output === "sigmoid" ? 1 - p : 1),
          );
          const { loss, gradient } = e.crossEntropy(
            output,
            e.matrix(Z),
            e.matrix(Y),
            weighted ? e.matrix(W) : undefined,
          );
          expect(loss).toBeNear(sum(losses), tolerance);
          expect(e.read(gradient)).toBeNear(
            map(P, (p, i, j) => W[i][j] * (p - Y[i][j])),
            tolerance,
          );
        }
      }
    }),
  );

  test.each([
    ["sigmoid", 1, 1301],
    ["sigmoid", 3, 7],
    ["softmax", 500, 7],
  ])("follows the %s loss along three lines of %i×%i scores", (output, rows, columns) =>
    withEngine(options, (e) => {
      const random = new Random(rows);
      const [Z, D] = [0, 1].map(() => e.matrix(randomMatrix(random, 3 * rows, columns)));
      const filled = (value) => e.matrix(map(e.read(Z).toArray(), (_, i, j) => value(i, j)));
      const Y = filled((i, j) => Number(j === i % columns));
      for (const weights of [undefined, filled((i) => 1 + (i % 3))]) {
        const last = { scores: filled(() => 7), gradient: filled(() => 7) };
        const steps = [0.5, undefined, -2];
        const { losses: points, points: into } = crossEntropyAlong(
          e,
          output,
          { Z, D, Y, weights },
          steps,
          last,
        );
        steps.forEach((step, k) => {
          const band = (A) =>
            A &&
            e.selectRows(
              A,
              Array.from({ length: rows }, (_, i) => k * rows + i),
            );
          if (step === undefined) {
            expect(points[k]).toBeUndefined();
            expect(new Set(e.read(e.stackRows([into.scores, into.gradient].map(band))).data)).toEqual(
              new Set([7]),
            );
            return;
          }
          const scores = e.addScaled(band(Z), step, band(D));
          const { loss, gradient } = e.crossEntropy(output, scores, band(Y), band(weights));
          expect([points[k].loss, points[k].slope]).toBeNear([loss, e.dot(gradient, band(D))], tolerance);
          expect(e.read(band(into.scores))).toBeNear(e.read(scores), tolerance);
          expect(e.read(band(into.gradient))).toBeNear(e.read(gradient), tolerance);
        });
      }
    }),
  );

  test(
    "is exact at extreme scores",
    on((e) => {
      expect(e.crossEntropy("sigmoid", e.matrix([1000]), e.matrix([0])).loss).toBe(1000);
      expect(e.crossEntropy("sigmoid", e.matrix([40]), e.matrix([1])).loss / Math.exp(-40)).toBeNear(
        1,
        tolerance,
      );
      expect(e.crossEntropy("softmax", e.matrix([1000, 0]), e.matrix([0, 1])).loss).toBe(1000);
      expect(e.read(e.activate("softmax", e.matrix([1000, 1000, -1000])))).toBeNear([0.5, 0.5, 0], tolerance);
    }),
  );

  test.skipIf(options.engine === "tfjs")(
    "keeps the digits of a tiny error",
    on((e) => {
      const tiny = Math.exp(-45);
      const relative = (output, z, y) => {
        const { loss, gradient } = e.crossEntropy(output, e.matrix(z), e.matrix(y));
        return [loss, ...e.read(gradient).data].map((value) => value / tiny);
      };
      expect(relative("sigmoid", [45, -45], [1, 0])).toBeNear([2, -1, 1], tolerance);
      expect(relative("softmax", [0, 45, 0, 0, 0], [0, 1, 0, 0, 0])).toBeNear([4, 1, -4, 1, 1, 1], tolerance);
    }),
  );

  test.each([0.05, 1])("refuses examples of density %f where a matrix belongs", (density) =>
    withEngine(options, (e) => {
      const X = e.examples(randomMatrix(new Random(1), 100, 100, density));
      for (const use of [(A) => e.columnSums(A), (A) => e.read(A), (A) => e.matmul(A, A)]) {
        expect(() => use(X)).toThrow("Packed examples serve only as");
        expect(() => use(e.selectRows(X, [...Array(100).keys()]))).toThrow("Packed examples serve only as");
      }
    }),
  );

  test(
    "lets NaN through to the loss",
    on((e) => {
      for (const output of ["sigmoid", "softmax"]) {
        expect(e.crossEntropy(output, e.matrix([1, NaN, 2]), e.matrix([1, 0, 0])).loss).toBeNaN();
      }
    }),
  );

  test(
    "draws seeded dropout masks with mean 1",
    on((e) => {
      const [first, again, other] = [1, 1, 2].map((seed) => [
        ...e.read(dropoutMask(e, 100, 201, 0.75, seed)).data,
      ]);
      expect(new Set(first)).toEqual(new Set([0, 4]));
      expect(sum(first) / first.length).toBeNear(1, 0.04);
      expect(again).toEqual(first);
      expect(sum(first.map((value, i) => value * other[i])) / first.length).toBeNear(1, 0.1);
    }),
  );

  test(
    "takes a step of Adam",
    on((e) => {
      const state = { parameters: e.matrix([1, -2]), mean: e.matrix([0.5, 0]), variance: e.matrix([4, 0]) };
      e.adam(state, e.matrix([6, 0]), {
        rate: 0.1,
        beta1: 0.5,
        beta2: 0.75,
        epsilon: 0.5,
        gradientScale: 0.5,
        penalty: 1,
      });
      expect(e.read(state.mean)).toBeNear([2.25, -1], tolerance);
      expect(e.read(state.variance)).toBeNear([7, 1], tolerance);
      expect(e.read(state.parameters)).toBeNear(
        [1 - 0.225 / (Math.sqrt(7) + 0.5), -2 + 0.1 / 1.5],
        tolerance,
      );
    }),
  );

  test.each([
    [40, 32, 0.2],
    [40, 23, 0.2],
    [1, 1, 0.2],
    [40, 23, 1],
    [9000, 21, 0.2],
  ])("takes Adam's steps on a product, for %i rows and %i units at density %f", (batch, units, density) =>
    withEngine(options, (e) => {
      const random = new Random(batch);
      const [X, W] = [randomMatrix(random, 300, 50, density), randomMatrix(random, 50, units)];
      const [examples, plain] = [e.examples(X), e.matrix(X)];
      const [fused, expected] = [adamState(e, W, examples), adamState(e, W)];
      const step = {
        rate: 0.1,
        beta1: 0.9,
        beta2: 0.99,
        epsilon: 0.1,
        gradientScale: 1 / batch,
        penalty: 0.1,
      };
      for (const ahead of [true, false, true]) {
        const rows = Array.from({ length: batch }, () => random.integer(300));
        const [A, B] = [e.selectRows(examples, rows, { ahead }), e.selectRows(plain, rows)];
        adamOnProduct(e, fused, A, e.matmul(A, fused.parameters), step);
        e.adam(expected, e.matmul(B, e.matmul(B, expected.parameters), { transposeA: true }), step);
      }
      for (const part of ["parameters", "mean", "variance"]) {
        expect(e.read(fused[part])).toBeNear(e.read(expected[part]), 5 * tolerance);
      }
    }),
  );

  test(
    "checks shapes and lifetimes",
    on(async (e) => {
      const [column, square] = [e.zeros(3, 1), e.zeros(3, 3)];
      expect(() => e.matmul(column, square)).toThrow("cannot multiply 3×1 by 3×3");
      expect(() => e.matmul(square, square, { bias: column })).toThrow("the bias must be 1×3, but is 3×1");
      expect(() => e.addScaled(column, 1, square)).toThrow("must be 3×1, but is 3×3");
      expect(() => e.crossEntropy("softmax", square, column)).toThrow("Y must be 3×3");
      expect(() => e.selectRows(square, [3])).toThrow("no row 3 in 3×3");
      await expect(gram(e, square, square)).rejects.toThrow("the weights must be 3×1");
      const lines = { Z: square, D: square, Y: square };
      const into = { scores: square, gradient: column };
      expect(() => crossEntropyAlong(e, "sigmoid", lines, [1, 1], into)).toThrow("2 equal bands");
      expect(() => crossEntropyAlong(e, "sigmoid", lines, [1], into)).toThrow("must be 3×3, but is 3×1");
      expect(() => adamOnProduct(e, adamState(e, [1, 2]), square, column, {})).toThrow(
        "the gradient must be 1×2, but is 3×1",
      );
      expect(() => e.read(e.tidy(() => e.zeros(1, 1)))).toThrow("has been freed");
      expect(e.read(e.tidy(() => e.tidy(() => e.keep(e.matrix([7])))))).toBeNear([7], 0);
    }),
  );
});
