// How threads differ between Node and browsers.
import { cpuQuota, spareAddressSpace } from "./linux-limits.js";
import { node } from "./node.js";

/** A Node worker reserves about 0.7 GiB of address space, and aborts the whole process if it cannot. */
const WORKER_ADDRESS_SPACE = 2 ** 30;

export interface WorkerPort {
  postMessage(message: unknown): void;
}

/** A page's main thread may not block. */
export const mayBlock = node !== undefined || typeof document === "undefined";

/**
 * How many threads can run at once: the cores, or fewer under a container's CPU limit. It is 1 where Node's permissions
 * forbid workers, and on a page that cannot share memory with them.
 */
export function availableThreads(): number {
  if (!node) {
    const shares = globalThis.crossOriginIsolated && typeof SharedArrayBuffer === "function";
    return (shares && navigator.hardwareConcurrency) || 1;
  }
  if (node.permission?.has("worker") === false) return 1;
  return Math.min(node.getBuiltinModule("node:os").availableParallelism(), Math.ceil(cpuQuota()));
}

/**
 * Starts a worker that never keeps the process alive, beside `others` that may still be starting. It throws if the
 * platform refuses at once, and calls `onError` if the worker fails later.
 */
export function startWorker(source: string, others: number, onError: () => void): WorkerPort {
  if (!node) {
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    worker.onerror = (event) => {
      // Otherwise the error would rise to the page, or fail the worker that this thread is.
      event.preventDefault();
      onError();
    };
    return worker;
  }
  if (spareAddressSpace() < (others + 1) * WORKER_ADDRESS_SPACE)
    throw new RangeError("No room for a worker.");
  const threads = node.getBuiltinModule("node:worker_threads");
  // The empty `execArgv` and `env` keep the parent's loaders out of the worker, which prints nothing.
  const worker = new threads.Worker(source, {
    eval: true,
    execArgv: [],
    env: {},
    stdout: true,
    stderr: true,
  });
  worker.on("error", onError).unref();
  return worker;
}
