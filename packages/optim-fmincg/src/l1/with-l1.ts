import { asLines, type Problems } from "../problems.js";

/** Adds Σ l1ⱼ·|xⱼ| to each problem's cost. Gradients and slopes stay those of the smooth part. */
export function withL1(problems: Problems, l1: Float64Array): Problems {
  const penalty = (point: Float64Array, step = 0, direction = point): number => {
    let sum = 0;
    for (let j = 0; j < l1.length; j++) sum += l1[j] * Math.abs(point[j] + step * direction[j]);
    return sum;
  };
  return {
    start: (points) =>
      problems.start(points).map(({ cost, gradient }, k) => ({ cost: cost + penalty(points[k]), gradient })),
    lines(moves) {
      const smooth = asLines(
        problems.lines(moves.map((move) => ({ ...move, cost: move.cost - penalty(move.point) }))),
      );
      return (steps) =>
        smooth(steps).map(
          (at, i) => at && { ...at, cost: at.cost + penalty(moves[i].point, steps[i], moves[i].direction) },
        );
    },
    advance: (steps) => problems.advance(steps),
  };
}
