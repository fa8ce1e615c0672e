import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { Random, Tensor, toTensor } from "../src/index.js";
import { Machine } from "../src/kernels.js";
import NUMPY from "./fixtures/numpy.json";
import { onThreads } from "./on-threads.js";
import { product, randomMatrix } from "./reference.js";

const random = new Random(1);
const A = toTensor([
  [1, 2, 3],
  [4, 5, 6],
]);

/** Equal to within a relative error or the least step, with the same NaNs, infinities and signs of zero. */
function expectSame(actual, expected, tolerance, note = "") {
  const isClose = (value, i) =>
    Math.abs(value / expected[i] - 1) <= tolerance || Math.abs(value - expected[i]) === Number.MIN_VALUE;
  expect(
    Array.from(actual, (value, i) => (isClose(value, i) ? expected[i] : value)),
    note,
  ).toEqual([...expected]);
}

describe("as NumPy does", () => {
  const decode = (value) =>
    value?.shape ? new Tensor(Float64Array.from(value.values.match(/\S+/g) ?? []), value.shape) : value;

  test.each([...new Set(NUMPY.map(([method]) => method))])("%s", (name) => {
    for (const [method, tensor, args, answer] of NUMPY.filter(([method]) => method === name)) {
      const run = () => decode(tensor)[method](...args.map(decode));
      const note = JSON.stringify([tensor, args]);
      if (answer === null) {
        expect(run, note).toThrow(`Tensor.${method}: `);
        continue;
      }
      const result = toTensor(run());
      expect([result.shape, result.dtype], note).toEqual([answer.shape, "float64"]);
      expectSame(result.data, decode(answer).data, 1e-15, note);
    }
  });
});

test("a reduction with no axis gives a number", () => {
  expect([A.sum(), A.mean(), A.max(), A.argmax()]).toEqual([21, 3.5, 6, 5]);
});

test("any input and any type of element is taken, and left as it was", () => {
  const bytes = new Tensor(Uint8Array.of(200, 100), [1, 2]);
  expect(bytes.add([[100], [0.5]]).toArray()).toEqual([
    [300, 200],
    [200.5, 100.5],
  ]);
  expect(bytes.matmul(bytes.T).toArray()).toEqual([[50_000]]);
  expect(
    bytes
      .map((value) => -value / 8)
      .concat(bytes)
      .toArray(),
  ).toEqual([
    [-25, -12.5],
    [200, 100],
  ]);
  bytes.slice().data.fill(0);
  expect([...bytes.data]).toEqual([200, 100]);
});

test("errors give the operation and both shapes", () => {
  expect(() => A.add([1, 2])).toThrow("Tensor.add: cannot broadcast 2×3 with 2");
  expect(() => A.matmul(A)).toThrow("Tensor.matmul: cannot multiply 2×3 by 2×3: the inner sizes differ.");
  expect(() => A.concat(A.T, 1)).toThrow("Tensor.concat: cannot join 2×3 and 3×2 along axis 1");
  expect(() => A.concat([1, 2, 3])).toThrow("cannot join 2×3 and 3 along axis 0");
  expect(() => A.sum(2)).toThrow("Tensor.sum: 2×3 has no axis 2.");
  expect(() => A.slice([0, 0, 0])).toThrow("Tensor.slice: 2×3 has no axis 2.");
  expect(() => A.slice(0.5)).toThrow("must be a whole number, but is 0.5");
  expect(() => A.mul("2")).toThrow("Tensor.mul: the argument must be nested arrays");
});

test("a long sum keeps its accuracy", () => {
  expect(Tensor.ones([1_000_001]).div(10).sum()).toBeNear(100_000.1, 1e-14);
});

test("wide parts are cut and joined again", () => {
  const wide = toTensor(randomMatrix(random, 3, 100));
  expect(wide.slice(0, [3, 60]).concat(wide.slice([0, 60]), 1)).toEqual(wide);
});

test("exp and log of a large tensor agree with Math over the whole range", () => {
  const edges = [
    NaN,
    Infinity,
    0,
    1,
    5e-324,
    1e-310,
    1e-300,
    1e300,
    Number.MAX_VALUE,
    700,
    708.5,
    709.7,
    710,
    745,
    746,
  ];
  const draws = Array.from({ length: 5000 }, () => [
    random.uniform(0, 750),
    2 ** random.uniform(-1074, 1023),
    1 + random.normal() * 10 ** -random.integer(16),
    random.next(),
  ]);
  const x = toTensor([...edges, ...draws.flat()].flatMap((value) => [value, -value]).slice(1));
  for (const values of [x, x.mul(x.gt(0)).add(x.lt(0))]) {
    expectSame(values.exp().data, values.data.map(Math.exp), 1e-15);
    expectSame(values.log().data, values.data.map(Math.log), 1e-15);
  }
});

describe("large products", () => {
  // prettier-ignore
  const SIZES = [[37, 41, 29], [29, 41, 37], [403, 203, 1], [1, 203, 403], [3, 9001, 1], [9001, 1, 1], [60, 1, 70], [1, 3000, 1], [2, 70_001, 9], [9001, 67, 2]];

  test.each(SIZES)("are right for %i×%i by %i columns, with either side transposed", (m, k, n) => {
    const [a, b] = [randomMatrix(random, m, k), randomMatrix(random, k, n)];
    const expected = product(a, b);
    const { heap } = Machine.for("float64");
    const before = heap.bytesInUse;
    const forms = (rows) => [
      toTensor(rows),
      toTensor(rows).transpose().T,
      new Tensor(Float32Array.from(rows.flat()), [rows.length, rows[0].length]),
    ];
    for (const left of forms(a))
      for (const right of forms(b)) expect(left.matmul(right)).toBeNear(expected, 1e-11);
    expect(heap.bytesInUse).toBe(before);
  });

  test.each([1, 5])("keep Infinity and NaN where they belong, with %i columns", (n) => {
    const X = Tensor.ones([701, 4]);
    X.data.set([Infinity, -Infinity, NaN], 700 * 4);
    const column = (C) => [...C.slice(0, [C.rows, 1]).data];
    expect(column(X.T.matmul(Tensor.ones([701, n])))).toEqual([Infinity, -Infinity, NaN, 701]);
    expect(column(X.T.matmul(Tensor.zeros([701, n])))).toEqual([NaN, NaN, NaN, 0]);
    expect(column(X.matmul(Tensor.ones([4, n]))).slice(-2)).toEqual([4, NaN]);
  });

  test("use threads", async () => {
    const ones = Tensor.ones([300, 300]);
    expect((await onThreads(() => ones.matmul(ones))).eq(300).mean()).toBe(1);
  });
});

describe("T", () => {
  test("is not copied for a product", () => {
    const X = Tensor.ones([300, 20]);
    X.transpose = () => expect.unreachable();
    expect(X.T.matmul(X).get(3, 4)).toBe(300);
    expect(X.matmul(X.T).get(3, 4)).toBe(20);
  });

  test("is otherwise a tensor like any other", () => {
    expect(A.T).toStrictEqual(A.transpose());
    expect(structuredClone(A.T)).toEqual({ ...A.transpose() });
    expect(A.T.T).toEqual(A);
    expect(A.T.add(1).row(2)).toEqual(Float64Array.of(4, 7));
    expect(new A.T.constructor(A.data, [3, 2])).toStrictEqual(A.reshape([3, 2]));
    const written = A.T;
    written.data[0] = 10;
    expect([written.matmul([1, 0]).get(0), A.get(0, 0)]).toEqual([10, 1]);
  });
});

test("it prints as a matrix", () => {
  expect(
    String(
      toTensor([
        [1, -2.5],
        [100, 1 / 3],
      ]),
    ),
  ).toBe("[[  1,     -2.5],\n [100, 0.333333]]");
  expect(inspect(A)).toBe("Tensor (2×3, float64)\n[[1, 2, 3],\n [4, 5, 6]]");
  expect([toTensor(7), toTensor([NaN, 1e-9]), Tensor.zeros([0, 2])].map(String)).toEqual([
    "7",
    "[NaN, 1e-9]",
    "[]",
  ]);
  expect(`${A.reshape([2, 1, 3])}`).toBe("[[[1, 2, 3]],\n\n [[4, 5, 6]]]");
  const lines = String(
    new Tensor(
      Int32Array.from({ length: 1000 }, (_, i) => i),
      [100, 10],
    ),
  ).split("\n");
  expect([lines.length, lines[0], lines[3], lines[6]]).toEqual([
    7,
    "[[  0,   1,   2, …,   7,   8,   9],",
    " …,",
    " [990, 991, 992, …, 997, 998, 999]]",
  ]);
});
