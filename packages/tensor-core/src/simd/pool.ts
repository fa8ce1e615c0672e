import { BINARY, KERNEL_NAMES } from "../generated/kernels.js";
import { Heap } from "./heap.js";
import {
  CALLER_ASLEEP,
  FAILED,
  Job,
  MAX_TASKS,
  OPEN,
  runChunks,
  SERIAL,
  SLEEPERS,
  TASKS,
  THREADS,
  UNFINISHED,
  type Kernel,
  type ThreadSetup,
} from "./job.js";
import { SCRATCH_BYTES } from "./layout.js";
import { availableThreads, mayBlock, startWorker } from "./threads.js";

/** Enough tasks to even out threads that run at different speeds. */
const TASKS_PER_THREAD = 16;

/** Workers take some 15 ms to start, so a process must first run this many chunks that they could have shared. */
const CHUNKS_BEFORE_WORKERS = 32;

/** The process's compiled kernels, shared memory and worker threads. */
export class Pool {
  readonly heap = new Heap();
  readonly cores = availableThreads();
  private readonly scratch = this.heap.allocate(this.cores * SCRATCH_BYTES);
  private readonly module = new WebAssembly.Module(decode(BINARY));
  private readonly names = KERNEL_NAMES.flatMap((name) => [`${name}_float64`, `${name}_float32`]);
  private readonly job = new Job(this.setup(0));
  private started = 1;
  private chunksRun = 0;

  private static instance: Pool | undefined;

  static shared(): Pool {
    return (Pool.instance ??= new Pool());
  }

  /** The number by which jobs know an exported kernel. */
  numberOf(name: string): number {
    return this.names.indexOf(name);
  }

  kernel(number: number): Kernel {
    return this.job.kernels[number];
  }

  /** Runs a kernel over 0…count, in chunks of `grain`, and returns when all are done. */
  run(number: number, threads: number, count: number, grain: number, args: readonly number[]): void {
    const chunks = Math.ceil(count / grain);
    if (chunks > 1 && this.started < threads && (this.chunksRun += chunks) > CHUNKS_BEFORE_WORKERS) {
      while (this.started < threads) startWorker(this.setup(this.started++));
    }
    if (chunks <= 1 || threads === 1 || this.started === 1) {
      return runChunks(this.kernel(number), 0, count, grain, [0, 0, ...args]);
    }
    const { words, call } = this.job;
    const tasks = Math.min(chunks, threads * TASKS_PER_THREAD, MAX_TASKS);
    call[0] = number;
    call[1] = count;
    call[2] = grain;
    call[3] = args.length;
    for (let i = 0; i < args.length; i++) call[4 + i] = args[i];
    words[TASKS] = words[UNFINISHED] = tasks;
    words[THREADS] = threads;
    for (let task = 0; task < tasks; task++) Atomics.store(words, OPEN + task, 1);
    Atomics.add(words, SERIAL, 1);
    if (Atomics.load(words, SLEEPERS) > 0) Atomics.notify(words, SERIAL);
    this.job.work();
    this.awaitWorkers();
    if (words[FAILED]) {
      words[FAILED] = 0;
      throw new Error(`The kernel ${this.names[number]} failed. This is a fault in Tenfold.`);
    }
  }

  private awaitWorkers(): void {
    const { words } = this.job;
    for (let left; (left = Atomics.load(words, UNFINISHED)) > 0;) {
      if (this.job.changesSoon(UNFINISHED, left) || !mayBlock) continue;
      Atomics.store(words, CALLER_ASLEEP, 1);
      Atomics.wait(words, UNFINISHED, left);
      Atomics.store(words, CALLER_ASLEEP, 0);
    }
  }

  private setup(thread: number): ThreadSetup {
    const { module, names, heap } = this;
    return { module, names, memory: heap.memory, scratch: this.scratch + thread * SCRATCH_BYTES, thread };
  }
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  if (typeof Buffer === "function") return Buffer.from(base64, "base64");
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
