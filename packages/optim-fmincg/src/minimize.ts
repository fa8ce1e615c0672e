import { minimizeTogether } from "./minimize-together.js";
import type { MinimizeOptions, TogetherOptions } from "./options.js";
import type { Objective } from "./problems.js";
import type { Minimum } from "./result.js";
import { SingleProblem } from "./single-problem.js";

/** Minimises `f` from `x0` by Polak-Ribière conjugate gradients, the course's method. */
export function fmincg(f: Objective, x0: ArrayLike<number>, options?: MinimizeOptions): Promise<Minimum> {
  return minimize("fmincg", f, x0, options);
}

/** Minimises `f` from `x0` by limited-memory BFGS, which mostly needs fewer evaluations than `fmincg`. */
export function lbfgs(f: Objective, x0: ArrayLike<number>, options?: MinimizeOptions): Promise<Minimum> {
  return minimize("lbfgs", f, x0, options);
}

async function minimize(
  method: TogetherOptions["method"],
  f: Objective,
  x0: ArrayLike<number>,
  options: MinimizeOptions = {},
): Promise<Minimum> {
  if (typeof options !== "object") {
    throw new TypeError(`${method}: options must be an object, such as { maxIterations: 50 }.`);
  }
  const problem = new SingleProblem(f, method);
  const [minimum] = await minimizeTogether(problem, [x0], { ...options, method });
  return { ...minimum, evaluations: problem.evaluations };
}
