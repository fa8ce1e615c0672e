const INTERVAL_MS = 30;

// One clock for the thread, as there is one event loop: many short jobs in a row must pause too.
let lastPause = 0;

/**
 * For long loops: `await pauseIfDue()` lets timers, signals and messages through about every 30 ms, and costs
 * next to nothing in between.
 */
export function pauseIfDue(): Promise<void> | undefined {
  if (Math.abs(Date.now() - lastPause) < INTERVAL_MS) return undefined;
  return new Promise((resolve) => {
    nextTask(() => {
      lastPause = Date.now();
      resolve();
    });
  });
}

/** setTimeout would wait 1 to 4 ms, and a second in a background tab. */
function nextTask(resume: () => void): void {
  if (typeof setImmediate === "function") {
    setImmediate(resume);
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(undefined);
}
