import { useEffect, useRef, useState } from "preact/hooks";

interface Outcome<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/**
 * The latest outcome of a job that runs again when its inputs change. One run is in flight at a time, and those
 * that a newer one overtakes while they wait are dropped, so quick input never builds a queue in a worker.
 */
export function useLatest<Value>(job: () => Promise<Value>, inputs: unknown[]): Outcome<Value> {
  const [outcome, setOutcome] = useState<Outcome<Value>>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let overtaken = false;
    queue.current = queue.current.then(async () => {
      if (overtaken) return;
      setOutcome(
        await job().then(
          (value) => ({ value }),
          (error: Error) => ({ error: error.message }),
        ),
      );
    });
    return () => void (overtaken = true);
  }, inputs);
  return outcome;
}
