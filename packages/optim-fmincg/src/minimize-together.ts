import { Descent, type GivenGradient } from "./descent.js";
import { withL1 } from "./l1/with-l1.js";
import type { Search } from "./line-search.js";
import { resolveOptions, type Settings, type TogetherOptions } from "./options.js";
import { pauseIfDue } from "./pause.js";
import { asLines, type LinePoint, type Lines, type Problems } from "./problems.js";
import { STOPS, type Minimum } from "./result.js";
import { checkedL1, copyStart, costOf } from "./validate.js";

/** Minimises independent problems in lockstep. Each takes the path that it would take alone. */
export async function minimizeTogether(
  problems: Problems,
  starts: readonly ArrayLike<number>[],
  options: TogetherOptions = {},
): Promise<Minimum[]> {
  return descend(problems, starts, resolveOptions(options, "minimizeTogether"));
}

/** The loop under every solver: aim, search each line, step, and ask whether to stop. */
export async function descend(
  smooth: Problems,
  starts: readonly ArrayLike<number>[],
  settings: Settings,
): Promise<Minimum[]> {
  const precondition = (gradients: ArrayLike<number>[], which: number[]): GivenGradient[] => {
    const preconditioned = settings.preconditioner?.(gradients as Float64Array[], which);
    return gradients.map((plain, i) => ({ plain, preconditioned: preconditioned?.[i] }));
  };
  const points = starts.map((start) => copyStart(start, settings.vectors, settings.caller));
  const l1 = checkedL1(settings.l1, points[0]?.length, settings.caller);
  const problems = l1 ? withL1(smooth, l1) : smooth;
  const evaluations = problems.start(points);
  const costs = evaluations.map((evaluation) => costOf(evaluation, settings.caller));
  const descents = precondition(
    evaluations.map(({ gradient }) => gradient),
    [...points.keys()],
  ).map((gradient, k) => new Descent({ problem: k, point: points[k], l1 }, costs[k], gradient, settings));

  let running = descents;
  while ((running = running.filter(({ stop }) => !stop)).length > 0) {
    await pauseIfDue();
    if (settings.signal?.aborted) break;

    const lines = asLines(problems.lines(running.map((descent) => descent.move())));
    const searches = running.map((descent) => descent.search());
    searchTogether(searches, lines);
    const steps = searches.map(({ end }) => end.taken.step);
    const gradients = precondition(
      problems.advance(steps),
      running.map(({ problem }) => problem),
    );
    running.forEach((descent, i) => descent.advance(searches[i], gradients[i]));

    if (settings.onProgress && steps.some((step) => step > 0)) {
      const iteration = descents.reduce((most, { costs }) => Math.max(most, costs.length), 0);
      settings.onProgress({ iteration, cost: descents.reduce((sum, { cost }) => sum + cost, 0), points });
    }
    if (settings.isDone?.()) for (const descent of descents) descent.stop ??= STOPS.cost;
  }
  return descents.map((descent) => descent.result());
}

/** Runs the searches to their ends, a trial of each at a time. */
function searchTogether(searches: readonly Search[], lines: Lines): void {
  for (let steps; (steps = searches.map(({ step }) => step)).some((step) => step !== undefined);) {
    const points = lines(steps);
    steps.forEach((step, i) => step === undefined || searches[i].record(points[i] as LinePoint));
  }
}
