import { ENGINES } from "@tenfold/config/testing";
import { expect, test } from "vitest";
import { columnStatistics, Random, SparseMatrix, toTensor, withEngine } from "../src/index.js";
import { assertFiniteExamples } from "../src/internal.js";
import { map, product, randomMatrix } from "./reference.js";

function compress(rows) {
  const indptr = [0];
  const indices = rows.flatMap((row) => {
    const stored = [...row.keys()].filter((j) => row[j] !== 0);
    indptr.push(indptr.at(-1) + stored.length);
    return stored;
  });
  const data = rows.flat().filter((value) => value !== 0);
  return new SparseMatrix({ data, indices, indptr, shape: [rows.length, rows[0].length] });
}

test("entries out of order are sorted, and repeated ones added", () => {
  const A = new SparseMatrix({
    data: [1, 2, 3, 4],
    indices: [2, 0, 2, 2],
    indptr: [0, 3, 3, 4],
    shape: [3, 3],
  });
  expect([...A.indices]).toEqual([0, 2, 2]);
  expect(A.selectRows([2, 1, 0]).toDense()).toBeNear([0, 0, 4, 0, 0, 0, 2, 0, 4], 0);
});

test.each([
  [{ indices: [0, 2] }, "has 2 columns, but the index 2 in row 2"],
  [{ indices: [0] }, "2 values but 1 indices"],
  [{ indptr: [0, 2] }, "indptr must be 3 numbers from 0 to 2"],
  [{ indptr: [0, -1, 2] }, "-1 after 0 in indptr"],
  [{ data: [1, "2"] }, "in row 2, where a number belongs"],
  [{ shape: [2] }, "must be a matrix"],
])("%j is refused", (change, message) => {
  const good = { data: [1, 2], indices: [0, 1], indptr: [0, 1, 2], shape: [2, 2] };
  expect(() => new SparseMatrix({ ...good, ...change })).toThrow(message);
});

test("a NaN is found by its row and column", () => {
  expect(() =>
    assertFiniteExamples(
      compress([
        [1, 0],
        [0, 0],
        [0, NaN],
      ]),
      "X",
    ),
  ).toThrow("NaN in row 3, column 2");
});

test("its columns have the statistics of the dense ones", () => {
  const rows = randomMatrix(new Random(1), 50, 4, 0.3).map((row, i) => [
    ...row,
    0,
    0.1,
    1e9 + i,
    i % 2 ? 3 : -3,
  ]);
  const [sparse, dense] = [compress(rows), toTensor(rows)].map((X) => columnStatistics(X));
  expect(Object.values(sparse)).toBeNear(Object.values(dense), 1e-13);
  expect(sparse.deviation[5]).toBe(0);
});

test.each(
  ENGINES.flatMap((engine) => [
    [300, 50, engine],
    [4, 70_000, engine],
  ]),
)("%i×%i is scaled and multiplied: %j", (m, n, { tolerance, ...options }) =>
  withEngine(options, (e) => {
    const random = new Random(m);
    const [X, W] = [randomMatrix(random, m, n, 0.02), randomMatrix(random, n, 3)];
    const shift = new Float64Array(n).map((_, j) => (j === 0 || j === 7 || j === n - 1 ? 2 : 0));
    const scale = new Float64Array(n).map((_, j) => 1 / (1 + (j % 3)));
    const Z = e.matmul(e.examples(compress(X), { shift, scale }), e.matrix(W));
    expect(e.read(Z)).toBeNear(
      product(
        map(X, (x, _, j) => (x - shift[j]) * scale[j]),
        W,
      ),
      5 * tolerance,
    );
  }),
);
