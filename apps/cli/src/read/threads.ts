import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { EngineOptions } from "@tenfold/tensor-core";
import type { Deliver, Job, Result } from "./job.js";

/** Rough costs in milliseconds, to tell when another thread repays its start. */
const COST = { thread: 300, file: 2, megabyte: 100 };

/** Decoding, and the compiling that each thread needs, fill one core. Only so many files repay reading on that one too. */
const MANY_FILES = 200;

/** Reads the files on as many threads as are worth starting, and reports their results in order. */
export async function readAll(
  task: Omit<Job, "next" | "engine">,
  { engine, threads = defaultThreads(task.files.length) }: EngineOptions,
  report: (results: Result[]) => void,
): Promise<void> {
  const job: Job = {
    ...task,
    next: new Int32Array(new SharedArrayBuffer(4)),
    engine: { engine, threads: 1 },
  };
  const early = new Map<number, Result[]>();
  let due = 0;
  const deliver: Deliver = (index, results) => {
    early.set(index, results);
    for (let ready; (ready = early.get(due)); early.delete(due++)) report(ready);
  };
  // TensorFlow's native binding runs its own threads, and cannot be loaded twice.
  const count = engine === "tfjs" ? 1 : Math.min(threads, job.files.length, worthwhileThreads(job));
  const helpers = Array.from({ length: count - 1 }, async () => {
    const worker = new Worker(new URL(import.meta.url), { workerData: { readJob: job } });
    worker.on("message", ([index, results]: Parameters<Deliver>) => deliver(index, results));
    await once(worker, "exit");
  });
  try {
    await Promise.all([readShare(job, deliver), ...helpers]);
  } finally {
    Atomics.store(job.next, 0, job.files.length);
  }
}

function defaultThreads(files: number): number {
  return Math.max(1, availableParallelism() - Number(files < MANY_FILES));
}

function worthwhileThreads({ files }: Job): number {
  let bytes = 0;
  try {
    bytes = statSync(files[files.length >> 1].path).size;
  } catch {
    // Reading it will report the fault.
  }
  return Math.ceil((files.length * (COST.file + (COST.megabyte * bytes) / 2 ** 20)) / COST.thread);
}

/** The import comes late so that every thread loads sharp and the network at the same time. */
async function readShare(job: Job, deliver: Deliver): Promise<void> {
  const { readFiles } = await import("./read-files.js");
  await readFiles(job, deliver);
}

if (workerData?.readJob) void readShare(workerData.readJob, (...message) => parentPort?.postMessage(message));
