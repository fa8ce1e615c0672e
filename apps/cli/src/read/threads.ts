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
  { engine, threads }: EngineOptions,
  report: (results: Result[]) => void,
): Promise<void> {
  const { files } = task;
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
  const count =
    engine === "tfjs"
      ? 1
      : Math.min(allowedThreads(files.length, threads), files.length, worthwhileThreads(job));
  const helpers = Array.from({ length: count - 1 }, () => help(job, deliver));
  try {
    await Promise.all([readShare(job, deliver), ...helpers]);
  } finally {
    Atomics.store(job.next, 0, files.length);
  }

  // What a helper had in hand when it died is read here.
  const lost = [...files.keys()].filter((index) => index >= due && !early.has(index));
  if (lost.length === 0) return;
  const rest = { ...job, files: lost.map((index) => files[index]), next: new Int32Array(1) };
  await readShare(rest, (i, results) => deliver(lost[i], results));
}

/** Ends when its thread does, however that comes about, or at once if no thread can be had. */
async function help(job: Job, deliver: Deliver): Promise<void> {
  try {
    const worker = new Worker(new URL(import.meta.url), { workerData: { readJob: job } });
    worker.on("message", ([index, results]: Parameters<Deliver>) => deliver(index, results));
    // Not `once`, which gives up at an error, while results may still be on their way.
    await new Promise((resolve) => worker.on("error", () => undefined).on("exit", resolve));
  } catch {
    // The other threads take its share.
  }
}

function allowedThreads(files: number, wanted?: number): number {
  const cores = availableParallelism();
  return Math.max(1, Math.min(cores, wanted ?? cores - Number(files < MANY_FILES)));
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
