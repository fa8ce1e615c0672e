import { proxy } from "comlink";
import { useState } from "preact/hooks";
import { useLatest } from "../ui/use-latest.js";
import { lab } from "./lab.js";
import type { Settings } from "./settings.js";
import type { Run } from "./worker/index.js";
import type { Report } from "./worker/report.js";
import type { Progress } from "./worker/train.js";

const RUNS_KEPT = 6;

export interface TrainingState {
  /** Present only while training. */
  readonly live?: Progress & { readonly settings: Settings; readonly cancelled?: boolean };
  /** Newest first. */
  readonly runs: readonly Run[];
  /** The newest run's model, at the iteration to which it was rewound or else at its last. */
  readonly shown?: { readonly iteration: number; readonly report: Report };
  readonly rewoundTo?: number;
  readonly error?: string;
  start(settings: Settings): void;
  cancel(): void;
  rewind(iteration: number): void;
}

export function useTraining(): TrainingState {
  const [live, setLive] = useState<TrainingState["live"]>();
  const [runs, setRuns] = useState<Run[]>([]);
  const [rewoundTo, rewind] = useState<number>();
  const [error, setError] = useState<string>();

  async function start(settings: Settings): Promise<void> {
    setError(undefined);
    rewind(undefined);
    setLive({ settings, costs: [] });
    // Progress comes by its own channel, so the last of it may arrive after the result.
    const show = (progress: Progress): void =>
      setLive((now) => (now?.settings === settings ? { ...now, ...progress } : now));
    try {
      const run = await lab.train(settings, proxy(show));
      setRuns((earlier) => [run, ...earlier].slice(0, RUNS_KEPT));
    } catch (cause) {
      setError((cause as Error).message);
    }
    setLive(undefined);
  }

  function cancel(): void {
    setLive((now) => now && { ...now, cancelled: true });
    void lab.cancel();
  }

  const run = runs.at(0);
  const past = useLatest(async () => {
    const report = rewoundTo === undefined ? undefined : await lab.rewind(rewoundTo);
    return report && { iteration: Number(rewoundTo), report };
  }, [rewoundTo]);
  const shown =
    (rewoundTo !== undefined && past.value) || (run && { iteration: run.iterations, report: run.report });
  return { live, runs, shown, rewoundTo, error: error ?? past.error, start, cancel, rewind };
}
