import { costOf, type Cost } from "./objective.js";
import { copyPoint, like, type Point, type Received } from "./point.js";

const CALLER = "computeNumericalGradient";

/** The course's central differences: entry i is (J(θ + ε·eᵢ) − J(θ − ε·eᵢ)) / 2ε. */
export function computeNumericalGradient<X extends Point>(
  J: Cost<Received<X>>,
  theta: X,
  epsilon = 1e-4,
): Received<X> {
  if (!(epsilon > 0)) throw new RangeError(`${CALLER}: the step must be above 0, but is ${epsilon}.`);
  const point = copyPoint(theta, CALLER);
  const slopes = point.map((value, i) => {
    point[i] = value + epsilon;
    const above = costOf(J(like(theta, point)), CALLER);
    point[i] = value - epsilon;
    const below = costOf(J(like(theta, point)), CALLER);
    point[i] = value;
    return (above - below) / (2 * epsilon);
  });
  return like(theta, slopes);
}
