import type { Method } from "./plan.js";

/** The finite points, in the order of assembly/images/winograd.ts. The last point is always ∞. */
const POINTS = [0, 1, -1, 2, -2, 0.5, -0.5];

/** Winograd's G: row j evaluates the filter's polynomial at point j, over Lagrange's denominator. */
function axisTransform(count: number): number[][] {
  if (count === 1) return [[1]];
  const finite = POINTS.slice(0, count - 1);
  const powers = Array.from({ length: count - 3 }, (_, power) => power);
  const rows = finite.map((p) => {
    const denominator = finite.reduce((product, q) => (q === p ? product : product * (p - q)), 1);
    return powers.map((power) => p ** power / denominator);
  });
  return [...rows, powers.map((power) => Number(power === powers.length - 1))];
}

const transforms = new Map<number, number[]>();

/** The points×taps matrix, by rows, that takes filters W to U: the Kronecker product of the two axes' G. */
export function filterTransform({ pointsY, pointsX }: Method): number[] {
  const key = 10 * pointsY + pointsX;
  let matrix = transforms.get(key);
  if (!matrix) {
    const across = axisTransform(pointsX);
    matrix = axisTransform(pointsY).flatMap((y) =>
      across.flatMap((x) => y.flatMap((a) => x.map((b) => a * b))),
    );
    transforms.set(key, matrix);
  }
  return matrix;
}
