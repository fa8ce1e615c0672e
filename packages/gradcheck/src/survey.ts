import type { Judgement } from "./judge.js";
import type { Probe } from "./probe.js";

export interface Survey {
  /** One for each entry, or each direction. */
  readonly lines: readonly Judgement[];
  /** The entries that were judged on their own, by index. */
  readonly entries: ReadonlyMap<number, Judgement>;
}

export function surveyEntries(probe: Probe): Survey {
  const lines = Array.from({ length: probe.size }, (_, index) => probe.entry(index));
  return { lines, entries: new Map(lines.entries()) };
}

/** Judges random directions, and halves one that disagrees until a single entry is to blame. */
export function surveyDirections(probe: Probe, count: number, seed: number): Survey {
  const entries = new Map<number, Judgement>();
  let blamed = false;

  /** Returns whether single entries account for the disagreement. */
  const explain = (direction: Float64Array, offset: number): boolean => {
    if (direction.length === 1) {
      const judgement = entries.get(offset) ?? probe.entry(offset);
      entries.set(offset, judgement);
      blamed ||= judgement.verdict === "wrong";
      return true;
    }
    const middle = direction.length >> 1;
    const halves = [direction.subarray(0, middle), direction.subarray(middle)];
    const suspects = halves.map((half, side) => {
      const start = offset + side * middle;
      return !blamed && probe.direction(half, start).verdict !== "agrees" && explain(half, start);
    });
    return suspects.includes(true);
  };

  const random = uniform(seed);
  const lines = Array.from({ length: count }, (): Judgement => {
    // Lengths vary as well as signs, so that equal errors in two entries cannot cancel.
    const direction = new Float64Array(probe.size).map(
      () => ((random() < 0.5 ? -1 : 1) * (0.5 + random())) / Math.sqrt(probe.size),
    );
    const judgement = probe.direction(direction, 0);
    const onlyKinks = judgement.verdict !== "agrees" && explain(direction, 0) && !blamed;
    return onlyKinks ? { ...judgement, verdict: "kink" } : judgement;
  });
  return { lines, entries };
}

/** A linear congruential generator, whose high bits are random enough for directions. */
function uniform(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
