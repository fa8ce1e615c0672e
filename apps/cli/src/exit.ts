import { getSystemErrorMap } from "node:util";

export const EXIT = { success: 0, failed: 1, wrongCall: 2, interrupted: 130 } as const;

/** The command was called wrongly, or needs another option to go on. Any other error is a failed job. */
export class UsageError extends Error {}

/** A system error in plain words, such as "no space left on device". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/**
 * From this call on, the first Ctrl-C aborts the returned signal, so that a job can stop in good order, and
 * the second ends the process. Before it, Ctrl-C ends the process at once, even in the middle of a long loop.
 */
export function abortOnCtrlC(): AbortSignal {
  const controller = new AbortController();
  process.once("SIGINT", () => {
    process.exitCode = EXIT.interrupted;
    controller.abort();
  });
  return controller.signal;
}
