// The solver for a penalty with an L1 term: proximal quasi-Newton in rounds, each from an estimate of the Hessian where
// it starts, until a duality gap proves the optimum.
import { minimizeTogether, proximal, type StoppingRule } from "@tenfold/optim-fmincg";
import { AlongLines } from "./along-lines.js";
import { foreseeL1Gap, l1Floors } from "./optimality/l1-gap.js";
import { fillExact } from "./precondition/exact.js";
import { fillSampled } from "./precondition/sampled.js";
import { planL1Round, type Estimate } from "./precondition/schedule.js";
import type { Problem } from "./problem.js";
import { joinParts } from "./rows.js";
import { NOISE, OVER, type Goal, type Solution } from "./solve.js";

/** This gap shrinks only as fast as the gradient's error, not as its square, so float64 can show no less. */
const LEAST_AIM = 1e-8;

/** A fit has stalled after so many rounds that neither lower J nor halve the gap. */
const IDLE_ROUNDS = 4;

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

export async function solveWithL1(problem: Problem, start: Float64Array[], goal: Goal): Promise<Solution> {
  const { signal, maxIterations } = goal;
  const aim = goal.rough ? 10 * goal.rough : Math.max(goal.aim, Math.min(LEAST_AIM, goal.promise));
  const lines = new AlongLines(problem);
  const l1 = joinParts(Array(problem.Y.columns / problem.parts).fill(problem.l1));
  const nearProof: StoppingRule = ({ point, gradient, cost, costs }) =>
    costs.length > 0 && foreseeL1Gap(problem, point, gradient.plain, cost) < (aim * cost) / 2
      ? OVER
      : undefined;

  let [thetas, floors] = [start, start.map(() => 0)];
  let [cost, leastGap, iterations] = [Infinity, Infinity, 0];
  const isWithin = (tolerance: number): boolean => cost <= (1 + tolerance) * total(floors);
  const end = (status: Solution["status"]): Solution => ({ thetas, cost, status });
  for (let round = 0, idle = 0; idle < IDLE_ROUNDS; round++) {
    const { estimate, length } = planL1Round(problem, round, iterations);
    const minima = await minimizeTogether(lines, thetas, {
      l1,
      direction: proximal({ hessians: await estimateHessians(problem, thetas, estimate) }),
      stop: nearProof,
      precision: NOISE * problem.engine.precision,
      maxIterations: Math.min(Math.ceil(length), maxIterations - iterations),
      signal,
      onProgress(progress) {
        iterations++;
        goal.onProgress(progress);
      },
    });
    const before = cost;
    thetas = minima.map(({ x }) => x);
    cost = total(minima.map((minimum) => minimum.cost));
    if (signal?.aborted) return end("cancelled");
    if (iterations === 0 && minima.some(({ status }) => status === "not-finite")) return end("not-finite");
    floors = (await l1Floors(problem, thetas)).map((floor, k) => (floor > floors[k] ? floor : floors[k]));
    if (isWithin(aim) || iterations >= maxIterations) break;
    const gap = cost - total(floors);
    idle = before - cost > (aim * cost) / 100 || gap < leastGap / 2 ? 0 : idle + 1;
    if (idle === 0) leastGap = gap;
  }
  return end(
    isWithin(goal.promise) ? "converged" : iterations >= maxIterations ? "max-iterations" : "stalled",
  );
}

/** For each part, the blocks on its Hessian's diagonal. */
async function estimateHessians(
  problem: Problem,
  thetas: readonly Float64Array[],
  estimate: Estimate,
): Promise<Float64Array[][] | undefined> {
  if (estimate.kind === "none" || estimate.kind === "steepest") return undefined;
  const { parts, Y, penalties } = problem;
  const isExact = estimate.kind === "exact";
  const n = isExact ? thetas[0].length : penalties.length;
  const count = isExact ? parts : estimate.kind === "own" ? Y.columns : 1;
  const blocks = Array.from({ length: count }, () => new Float64Array(n * n));
  const matrices = { count, n, row: (k: number, i: number) => blocks[k].subarray(i * n, (i + 1) * n) };
  if (isExact) await fillExact(matrices, problem, thetas);
  else await fillSampled(matrices, problem, thetas, estimate);
  for (const H of blocks) for (let i = 0; i < n; i++) for (let j = 0; j < i; j++) H[i * n + j] = H[j * n + i];
  const each = thetas[0].length / n;
  return thetas.map((_, part) => Array.from({ length: each }, (_, k) => blocks[(part * each + k) % count]));
}
