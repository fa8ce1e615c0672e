import { Descent } from "./descent.js";
import type { DirectionRule } from "./direction-rule.js";
import { LimitedMemory } from "./limited-memory.js";
import type { LineSearch } from "./line-search.js";
import { resolveOptions, type Settings, type TogetherOptions } from "./options.js";
import { pauseIfDue } from "./pause.js";
import { PolakRibiere } from "./polak-ribiere.js";
import type { Line, LinePoint, Lines, Problems } from "./problems.js";
import { STOPS, type Minimum } from "./result.js";
import { copyStart } from "./validate.js";

/** Minimises independent problems in lockstep. Each takes the path that it would take alone. */
export async function minimizeTogether(
  problems: Problems,
  starts: readonly ArrayLike<number>[],
  options: TogetherOptions,
): Promise<Minimum[]> {
  const settings = resolveOptions(options);
  const points = starts.map((start) => copyStart(start, settings));
  const evaluations = problems.start(points);
  const descents = points.map(
    (x, k) => new Descent(x, evaluations[k], ruleFor(x.length, settings), settings),
  );

  let running = descents.map((_, k) => k);
  while ((running = running.filter((k) => !descents[k].stop)).length > 0) {
    await pauseIfDue();
    if (settings.signal?.aborted) break;

    const lines = problems.lines(running.map((k) => descents[k].move(k)));
    const searches = running.map((k) => descents[k].search());
    searchTogether(searches, lines);
    const steps = searches.map(({ best }) => best.step);
    const gradients = problems.advance(steps);
    running.forEach((k, i) => descents[k].advance(searches[i], gradients[i]));

    if (settings.onProgress && steps.some((step) => step > 0)) {
      const iteration = descents.reduce((most, { costs }) => Math.max(most, costs.length), 0);
      settings.onProgress({ iteration, cost: descents.reduce((sum, { cost }) => sum + cost, 0), points });
    }
    if (settings.isDone?.()) for (const descent of descents) descent.stop ??= STOPS.cost;
  }
  return descents.map((descent) => descent.result());
}

/** Runs the searches to their ends, a trial of each at a time. */
function searchTogether(searches: readonly LineSearch[], lines: Line[] | Lines): void {
  for (let steps; (steps = searches.map(({ step }) => step)).some((step) => step !== undefined);) {
    const points = Array.isArray(lines)
      ? steps.map((step, i) => (step === undefined ? step : lines[i](step)))
      : lines(steps);
    steps.forEach((step, i) => step === undefined || searches[i].record(points[i] as LinePoint));
  }
}

function ruleFor(size: number, { method, memory, slopeTolerance, vectors }: Settings): DirectionRule {
  return method === "fmincg"
    ? new PolakRibiere(vectors, size, slopeTolerance)
    : new LimitedMemory(vectors, size, memory, slopeTolerance);
}
