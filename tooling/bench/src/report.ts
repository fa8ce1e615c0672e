import type { Job, Result } from "./job.js";

export const HEADER = [
  "| Work | Tenfold | Peer | Peer ÷ Tenfold | Peer's settings |",
  "|---|---|---|---|---|",
].join("\n");

/** The run with the median time. */
export function median(results: readonly Result[]): Result {
  return results.toSorted((a, b) => a.seconds - b.seconds)[results.length >> 1];
}

export function isGoodEnough({ cost = NaN, accuracy = NaN }: Result, { maxCost, minAccuracy }: Job): boolean {
  return (maxCost === undefined || cost <= maxCost) && (minAccuracy === undefined || accuracy >= minAccuracy);
}

export function describe(result: Result, job: Job): string {
  const { seconds, peakBytes, accuracy } = result;
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return [
    `${Number((seconds * scale).toPrecision(3))} ${unit}`,
    peakBytes && `${Math.round(peakBytes / 1e6)} MB`,
    accuracy !== undefined && `${(100 * accuracy).toFixed(1)}% right`,
    !isGoodEnough(result, job) && "**short of the quality**",
  ]
    .filter(Boolean)
    .join(", ");
}

export const tableRow = (...cells: string[]): string => `| ${cells.join(" | ")} |`;
