// What differs between Node and browsers.
import { WORKER_SOURCE } from "../generated/kernels.js";
import type { ThreadSetup } from "./job.js";

const node = typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;

/** A page's main thread may not block. */
export const mayBlock = node !== undefined || typeof document === "undefined";

/** The cores that kernels can use. A page shares memory with workers only when it is cross-origin isolated. */
export function availableThreads(): number {
  if (node) return node.getBuiltinModule("node:os").availableParallelism();
  return globalThis.crossOriginIsolated ? navigator.hardwareConcurrency : 1;
}

/** Starts a worker that never keeps the process alive. If it fails to start, the others do its share. */
export function startWorker(setup: ThreadSetup): void {
  if (node) {
    const { Worker } = node.getBuiltinModule("node:worker_threads");
    // The empty `execArgv` and `env` keep the parent's loaders out of the worker, which prints nothing.
    const worker = new Worker(WORKER_SOURCE, {
      eval: true,
      workerData: setup,
      execArgv: [],
      env: {},
      stdout: true,
      stderr: true,
    });
    worker.on("error", (error) => node.emitWarning(error)).unref();
  } else {
    new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }))).postMessage(
      setup,
    );
  }
}
