// Plain loops over nested arrays: the oracle for both engines.
export const randomMatrix = (random, rows, columns, density = 1) =>
  Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => (random.next() < density ? Math.fround(random.uniform(-1, 1)) : 0)),
  );

export const map = (A, f) => A.map((row, i) => row.map((value, j) => f(value, i, j)));
export const transpose = (A) => A[0].map((_, j) => A.map((row) => row[j]));
export const sum = (values) => values.flat().reduce((total, value) => total + value, 0);

export function product(A, B) {
  return A.map((row) =>
    B[0].map((_, j) => {
      let total = 0;
      for (let k = 0; k < row.length; k++) total += row[k] * B[k][j];
      return total;
    }),
  );
}

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));
export const softmax = (Z) =>
  Z.map((row) => row.map((z) => 1 / sum(row.map((other) => Math.exp(other - z)))));
