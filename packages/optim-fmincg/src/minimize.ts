import { descend } from "./minimize-together.js";
import { resolveOptions, type Method, type MinimizeOptions } from "./options.js";
import type { Objective } from "./problems.js";
import type { Minimum } from "./result.js";
import { flat, flatGradient, shaperFor, type PointLike, type Values } from "./shaped.js";
import { SingleProblem } from "./single-problem.js";
import { costOf } from "./validate.js";

/** Minimises `f` from `x0`. Any of the solver's four parts can be given in the options. */
export type Solver = <Start extends Values>(
  f: Objective<PointLike<Start>>,
  x0: Start,
  options?: MinimizeOptions<PointLike<Start>>,
) => Promise<Minimum<PointLike<Start>>>;

/** By default it is `lbfgs`. */
export const minimize: Solver = /* @__PURE__ */ solver("minimize", "lbfgs");

/** Polak-Ribière conjugate gradients, the course's method. */
export const fmincg: Solver = /* @__PURE__ */ solver("fmincg", "fmincg");

/** Limited-memory BFGS, which mostly needs fewer evaluations than `fmincg`. */
export const lbfgs: Solver = /* @__PURE__ */ solver("lbfgs", "lbfgs");

function solver(caller: string, method: Method): Solver {
  return async (f, x0, options = {}) => {
    if (typeof options !== "object") {
      throw new TypeError(`${caller}: options must be an object, such as { maxIterations: 50 }.`);
    }
    if (typeof f !== "function") throw new TypeError(`${caller}: the objective must be a function.`);
    const shaped = shaperFor(x0);
    const problem = new SingleProblem((x) => {
      const evaluation = f(shaped(x));
      return { cost: costOf(evaluation, caller), gradient: flatGradient(evaluation.gradient, x0, caller) };
    }, caller);
    const apply = options.preconditioner;
    const preconditioner =
      apply && (([g]: readonly Float64Array[]) => [flatGradient(apply(shaped(g)), x0, caller)]);
    const settings = resolveOptions({ ...options, method, preconditioner }, caller);
    const [minimum] = await descend(problem, [flat(x0)], settings);
    return { ...minimum, x: shaped(minimum.x), evaluations: problem.evaluations };
  };
}
