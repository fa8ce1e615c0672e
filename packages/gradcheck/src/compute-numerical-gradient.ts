import { copyPoint, costOf, type Cost } from "./objective.js";

const CALLER = "computeNumericalGradient";

/** The course's central differences: entry i is (J(θ + ε·eᵢ) − J(θ − ε·eᵢ)) / 2ε. */
export function computeNumericalGradient(J: Cost, theta: ArrayLike<number>, epsilon = 1e-4): Float64Array {
  if (!(epsilon > 0)) throw new RangeError(`${CALLER}: the step must be above 0, but is ${epsilon}.`);
  const point = copyPoint(theta, CALLER);
  return point.map((value, i) => {
    point[i] = value + epsilon;
    const above = costOf(J(point), CALLER);
    point[i] = value - epsilon;
    const below = costOf(J(point), CALLER);
    point[i] = value;
    return (above - below) / (2 * epsilon);
  });
}
