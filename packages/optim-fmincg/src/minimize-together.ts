import { Descent, type GivenGradient } from "./descent.js";
import type { Search } from "./line-search.js";
import { resolveOptions, type Settings, type TogetherOptions } from "./options.js";
import { pauseIfDue } from "./pause.js";
import type { Line, LinePoint, Lines, Problems } from "./problems.js";
import { STOPS, type Minimum } from "./result.js";
import { copyStart, costOf } from "./validate.js";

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
  problems: Problems,
  starts: readonly ArrayLike<number>[],
  settings: Settings,
): Promise<Minimum[]> {
  const precondition = (gradients: ArrayLike<number>[], which: number[]): GivenGradient[] => {
    const preconditioned = settings.preconditioner?.(gradients as Float64Array[], which);
    return gradients.map((plain, i) => ({ plain, preconditioned: preconditioned?.[i] }));
  };
  const points = starts.map((start) => copyStart(start, settings.vectors, settings.caller));
  const evaluations = problems.start(points);
  const costs = evaluations.map((evaluation) => costOf(evaluation, settings.caller));
  const descents = precondition(
    evaluations.map(({ gradient }) => gradient),
    [...points.keys()],
  ).map((gradient, k) => new Descent(k, points[k], costs[k], gradient, settings));

  let running = descents;
  while ((running = running.filter(({ stop }) => !stop)).length > 0) {
    await pauseIfDue();
    if (settings.signal?.aborted) break;

    const lines = problems.lines(running.map((descent) => descent.move()));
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
function searchTogether(searches: readonly Search[], lines: Line[] | Lines): void {
  for (let steps; (steps = searches.map(({ step }) => step)).some((step) => step !== undefined);) {
    const points = Array.isArray(lines)
      ? steps.map((step, i) => (step === undefined ? step : lines[i](step)))
      : lines(steps);
    steps.forEach((step, i) => step === undefined || searches[i].record(points[i] as LinePoint));
  }
}
