// Seven identities of matrix algebra, on random matrices. In floating point each holds up to a bound that
// follows from the size n, the condition number κ and the machine epsilon ε. Norms are Frobenius.
import { Tensor, withEngine } from "@tenfold/tensor-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inverse, multiply, symmetricEigen } from "../src/index.js";
import {
  distance,
  EPSILON,
  identity,
  invertibleChain,
  matrix,
  norm,
  rectangularChain,
  sameShapePair,
  size,
  symmetric,
} from "./matrices.js";

const [one, two, many] = [fc.constant(1), fc.constant(2), fc.integer({ min: 1, max: 12 })];
const forAll = (inputs, claim, numRuns = 30) =>
  fc.assert(
    fc.asyncProperty(inputs, async (x) => claim(x)),
    { numRuns },
  );
const product = (matrices) => matrices.reduce((left, right) => multiply(left, right));
const inverses = (matrices) => matrices.map((M) => inverse(M));
const ε = EPSILON.float64;

/** Each product or inversion is exact for a matrix within n·ε of the given one, and inverting magnifies that by κ. */
function equalAsInverses(X, Y, { n, κ, chain }) {
  return distance(X, Y) <= 2 * chain.length * n * ε * κ * norm(Y);
}

/** A product of matrices with ‖·‖₂ = 1 errs by about ε for each term of its inner sums. */
function equalAsProducts(engine, X, Y, chain) {
  const terms = chain.reduce((sum, { columns }) => sum + columns, 0);
  return distance(engine.read(X), engine.read(Y)) <= 2 * terms * EPSILON[engine.dtype];
}

describe("The inverse", () => {
  it("1. (AB)⁻¹ = B⁻¹A⁻¹", () =>
    forAll(invertibleChain(two), (given) => {
      const [A, B] = given.chain;
      return equalAsInverses(inverse(multiply(A, B)), multiply(inverse(B), inverse(A)), given);
    }));

  it("2. (ABC…)⁻¹ = …C⁻¹B⁻¹A⁻¹", () =>
    forAll(invertibleChain(many), (given) =>
      equalAsInverses(inverse(product(given.chain)), product(inverses(given.chain).reverse()), given),
    ));

  it("3. (Aᵀ)⁻¹ = (A⁻¹)ᵀ", () =>
    forAll(invertibleChain(one), (given) => {
      const [A] = given.chain;
      return equalAsInverses(inverse(A.transpose()), inverse(A).transpose(), given);
    }));
});

describe.each(["simd", "tfjs"])("The transpose, on %s", (name) => {
  const onEngine = (claim) => (matrices) =>
    withEngine({ engine: name }, (engine) => {
      const T = (M) => engine.transpose(M);
      const times = (factors) => factors.reduce((left, right) => engine.matmul(left, right));
      return claim(
        { engine, T, times },
        matrices.map((M) => engine.matrix(M)),
      );
    });

  it("4. (A + B)ᵀ = Aᵀ + Bᵀ, exactly", () =>
    forAll(
      sameShapePair,
      onEngine(({ engine, T }, [A, B]) => {
        const plus = (X, Y) => engine.addScaled(X, 1, Y);
        return distance(engine.read(T(plus(A, B))), engine.read(plus(T(A), T(B)))) === 0;
      }),
    ));

  it("5. (AB)ᵀ = BᵀAᵀ", () =>
    forAll(
      rectangularChain(two),
      onEngine(({ engine, T, times }, [A, B]) =>
        equalAsProducts(engine, T(times([A, B])), times([T(B), T(A)]), [A, B]),
      ),
    ));

  it("6. (ABC…)ᵀ = …CᵀBᵀAᵀ", () =>
    forAll(
      rectangularChain(many),
      onEngine(({ engine, T, times }, chain) =>
        equalAsProducts(engine, T(times(chain)), times(chain.map(T).reverse()), chain),
      ),
    ));

  it("but (ABC…)ᵀ ≠ AᵀBᵀCᵀ…, in every case tried", () =>
    forAll(
      invertibleChain(
        fc.integer({ min: 2, max: 6 }),
        size.filter((n) => n > 2),
        1,
      ).map(({ chain }) => chain),
      onEngine(
        ({ engine, T, times }, chain) =>
          !equalAsProducts(engine, T(times(chain)), times(chain.map(T)), chain),
      ),
      10,
    ));
});

describe("The spectral theorem", () => {
  /** Σₖ ρₖuₖuₖᵀ, where uₖ is column k of U. */
  const outerSum = (ρ, { data: U, rows: n }) =>
    matrix(n, n, (i, j) => {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += ρ[k] * U[i * n + k] * U[j * n + k];
      return sum;
    });

  // Orthogonal transformations magnify no error, so κ has no part in these bounds.
  it("7. S = Σₖ ρₖuₖuₖᵀ, with orthonormal uₖ", () =>
    forAll(
      symmetric,
      ({ S, n, spectrum }) => {
        const { values: ρ, vectors: U } = symmetricEigen(S);
        expect(distance(outerSum(ρ, U), S)).toBeLessThanOrEqual(4 * n * ε * norm(S));
        expect(distance(multiply(U.transpose(), U), identity(n))).toBeLessThanOrEqual(4 * n * ε);
        expect(distance(new Tensor(ρ), new Tensor(spectrum))).toBeLessThanOrEqual(8 * n * ε * norm(S));
      },
      80,
    ));

  it("but not with the values in another order", () =>
    forAll(
      symmetric.filter(({ spectrum }) => spectrum.at(-1) - spectrum[0] > 0.1),
      ({ S, n }) => {
        const { values: ρ, vectors: U } = symmetricEigen(S);
        return distance(outerSum(ρ.toReversed(), U), S) > 4 * n * ε * norm(S);
      },
    ));
});

describe("The wrong order is refuted in every case tried", () => {
  const beyondPlanes = size.filter((n) => n > 2);

  it("(ABC…)⁻¹ ≠ A⁻¹B⁻¹C⁻¹…", () =>
    forAll(
      invertibleChain(fc.integer({ min: 2, max: 6 }), beyondPlanes),
      (given) => !equalAsInverses(inverse(product(given.chain)), product(inverses(given.chain)), given),
    ));

  it("(Aᵀ)⁻¹ ≠ A⁻¹", () =>
    forAll(invertibleChain(one, beyondPlanes), (given) => {
      const [A] = given.chain;
      return !equalAsInverses(inverse(A.transpose()), inverse(A), given);
    }));
});
