import { courseDigits } from "@tenfold/datasets-digits";
import { multiply, symmetricEigen } from "@tenfold/linalg";
import { columnStatistics, Random, Tensor } from "@tenfold/tensor-core";
import type { Square } from "./contenders.js";

export function square(n: number, entry: (i: number, j: number) => number): Square {
  return new Tensor(
    new Float64Array(n * n).map((_, k) => entry(Math.floor(k / n), k % n)),
    [n, n],
  );
}

export function gaussian(n: number, seed: number): Square {
  const random = new Random(seed);
  return square(n, () => random.normal());
}

const symmetrised = ({ data, rows: n }: Square): Square =>
  square(n, (i, j) => (data[i * n + j] + data[j * n + i]) / 2);

export function positiveDefinite(n: number, seed: number): Square {
  const G = gaussian(n, seed);
  return symmetrised(multiply(G, G.transpose()));
}

function withEigenvalues(n: number, value: (k: number) => number): Square {
  const Q = symmetricEigen(positiveDefinite(n, 3)).vectors;
  return symmetrised(
    multiply(
      square(n, (i, k) => Q.get(i, k) * value(k)),
      Q.transpose(),
    ),
  );
}

const hilbert = (n: number): Square => square(n, (i, j) => 1 / (i + j + 1));

/** Copies of Wilkinson's W⁺, whose large eigenvalues come in nearly equal pairs, joined by `glue`. */
const wilkinson = (size: number, copies = 1, glue = 0): Square =>
  square(size * copies, (i, j) => {
    if (i === j) return Math.abs((i % size) - (size - 1) / 2);
    return Math.abs(i - j) !== 1 ? 0 : Math.max(i, j) % size === 0 ? glue : 1;
  });

async function digitsCovariance(): Promise<Square> {
  const { X } = await courseDigits();
  const { mean } = columnStatistics(X);
  const C = new Tensor(
    Float64Array.from(X.data, (value, k) => value - mean[k % X.columns]),
    X.shape,
  );
  const { data, rows: n } = multiply(C.transpose(), C);
  return square(n, (i, j) => data[i * n + j] / (X.rows - 1));
}

/** Symmetric matrices that are hard in different ways. */
export async function hardMatrices(): Promise<Record<string, Square>> {
  const covariance = await digitsCovariance();
  return {
    "Hilbert 10": hilbert(10),
    "Hilbert 200": hilbert(200),
    "Wilkinson 21": wilkinson(21),
    "Wilkinson 401": wilkinson(401),
    "Wilkinson 21, 10 glued": wilkinson(21, 10, 1e-8),
    "clustered 30": withEigenvalues(30, (k) => 1 + (k % 3) + k * 1e-14),
    "clustered 300": withEigenvalues(300, (k) => 1 + (k % 3) + k * 1e-14),
    "graded 300": withEigenvalues(300, (k) => 10 ** (-k / 25)),
    "rank 100 of 300": withEigenvalues(300, (k) => (k < 100 ? 1 + k : 0)),
    "digits' covariance": covariance,
    "the same + 1e-6·I": square(400, (i, j) => covariance.get(i, j) + (i === j ? 1e-6 : 0)),
  };
}
