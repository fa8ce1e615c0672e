/** ½·Σ r², from residuals and their Jacobian by rows. */
const leastSquares = (residuals) => (x) => {
  const gradient = new Float64Array(x.length);
  let cost = 0;
  for (const [r, row] of residuals(x)) {
    cost += (r * r) / 2;
    row.forEach((derivative, j) => (gradient[j] += r * derivative));
  }
  return { cost, gradient };
};

export function rosenbrock(x) {
  const gradient = new Float64Array(x.length);
  let cost = 0;
  for (let i = 0; i + 1 < x.length; i++) {
    const [valley, offset] = [x[i + 1] - x[i] ** 2, 1 - x[i]];
    cost += 100 * valley ** 2 + offset ** 2;
    gradient[i] -= 400 * x[i] * valley + 2 * offset;
    gradient[i + 1] += 200 * valley;
  }
  return { cost, gradient };
}

/** A bowl around (1, …, 1), whose curvatures run from 1 to `condition`. */
export const quadratic = (condition) => (x) => {
  const gradient = x.map((value, i) => condition ** (i / (x.length - 1)) * (value - 1));
  return { cost: gradient.reduce((sum, g, i) => sum + (g * (x[i] - 1)) / 2, 0), gradient };
};

export const scaled =
  (f, factor, offset = 0) =>
  (x) => {
    const { cost, gradient } = f(x);
    return { cost: factor * cost + offset, gradient: gradient.map((g) => factor * g) };
  };

const beale = leastSquares(([x, y]) =>
  [1.5, 2.25, 2.625].map((c, i) => [c - x + x * y ** (i + 1), [y ** (i + 1) - 1, (i + 1) * x * y ** i]]),
);
const powell = leastSquares(([a, b, c, d]) => [
  [a + 10 * b, [1, 10, 0, 0]],
  [c - d, [0, 0, 1, -1]],
  [(b - 2 * c) ** 2, [0, 2 * (b - 2 * c), -4 * (b - 2 * c), 0]],
  [(a - d) ** 2, [2 * (a - d), 0, 0, -2 * (a - d)]],
]);
const brown = leastSquares(([x, y]) => [
  [x - 1e6, [1, 0]],
  [y - 2e-6, [0, 1]],
  [x * y - 2, [y, x]],
]);
const logBarrier = ([x]) => ({ cost: x - Math.log(x), gradient: [1 - 1 / x] });
const wall = ([x]) => ({ cost: 100 - x + Math.exp(x - 100), gradient: [Math.exp(x - 100) - 1] });
const cosh = ([x]) => ({ cost: Math.cosh(x), gradient: [Math.sinh(x)] });
const filled = (length, value) => new Array(length).fill(value);

export const PROBLEMS = [
  { name: "Rosenbrock", f: rosenbrock, start: [-1.2, 1], minimum: [1, 1] },
  { name: "Rosenbrock in 30 dimensions", f: rosenbrock, start: filled(30, 0), minimum: filled(30, 1) },
  { name: "Rosenbrock times 1e30", f: scaled(rosenbrock, 1e30), start: [-1.2, 1], minimum: [1, 1] },
  { name: "Rosenbrock times 1e-30", f: scaled(rosenbrock, 1e-30), start: [-1.2, 1], minimum: [1, 1] },
  { name: "Rosenbrock less 5", f: scaled(rosenbrock, 1, -5), start: [-1.2, 1], minimum: [1, 1] },
  { name: "Beale", f: beale, start: [1, 1], minimum: [3, 0.5] },
  {
    name: "Powell's singular function",
    f: powell,
    start: [3, -1, 0, 1],
    minimum: [0, 0, 0, 0],
    within: 5e-3,
  },
  { name: "Brown's badly scaled function", f: brown, start: [1, 1], minimum: [1e6, 2e-6] },
  { name: "a quadratic of condition 1e6", f: quadratic(1e6), start: filled(5, 0), minimum: filled(5, 1) },
  {
    name: "a quadratic in 1,027 dimensions",
    f: quadratic(10),
    start: filled(1027, 0),
    minimum: filled(1027, 1),
  },
  { name: "x − ln x, which is NaN below 0", f: logBarrier, start: [10], minimum: [1] },
  { name: "a long slope that ends in a wall", f: wall, start: [0], minimum: [100] },
  { name: "cosh x, far out", f: cosh, start: [50], minimum: [0] },
];
