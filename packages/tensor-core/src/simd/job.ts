// How threads share one kernel call. The range is cut into chunks that depend on its size alone, so the thread
// count never changes a result. Chunks are grouped into tasks, which threads claim until none is left. Nobody
// waits for a thread that holds no task, so one that is slow to start or to wake costs nothing.
import { JOB_ADDRESS } from "./layout.js";

export type Kernel = (...args: number[]) => unknown;

/** What a thread needs in order to call kernels. `names` lists the exports in the order that jobs number them. */
export interface ThreadSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly names: readonly string[];
  readonly scratch: number;
  readonly thread: number;
}

export const MAX_TASKS = 128;

// Indices into `words`. Those that different threads write are a cache line apart.
const LINE = 16;
export const SERIAL = 0;
export const TASKS = 1;
export const THREADS = 2;
export const UNFINISHED = LINE;
export const FAILED = LINE + 1;
export const CALLER_ASLEEP = LINE + 2;
export const SLEEPERS = 2 * LINE;
export const OPEN = 3 * LINE;
const WORDS = OPEN + MAX_TASKS;

/** A spin of some tens of microseconds bridges the gap between kernels. A longer one would starve a busy core. */
const SPINS = 10_000;

export class Job {
  readonly kernels: Kernel[];
  readonly words: Int32Array;
  /** The kernel's number, the range's length, the chunk length, the argument count, and the arguments. */
  readonly call: Float64Array;
  private readonly thread: number;

  constructor({ module, memory, names, scratch, thread }: ThreadSetup) {
    const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Record<string, Kernel>;
    exports.setScratch(scratch);
    this.kernels = names.map((name) => exports[name]);
    this.words = new Int32Array(memory.buffer, JOB_ADDRESS, WORDS);
    this.call = new Float64Array(memory.buffer, JOB_ADDRESS + 4 * WORDS, 64);
    this.thread = thread;
  }

  /** Runs open tasks. Each thread starts on its own share, whose data its cache is likely to hold. */
  work(): void {
    const { words, thread } = this;
    const tasks = words[TASKS];
    const threads = words[THREADS];
    if (thread >= threads) return;
    const first = Math.floor((thread * tasks) / threads);
    const next = Math.floor(((thread + 1) * tasks) / threads);
    for (let task = first; task < next; task++) this.attempt(task);
    for (let back = 1; back <= tasks - (next - first); back++) this.attempt((first - back + tasks) % tasks);
  }

  /** Whether word `index` stops being `value` within a brief spin. */
  changesSoon(index: number, value: number): boolean {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.words, index) !== value) return true;
    return false;
  }

  private attempt(task: number): void {
    const { words, call } = this;
    if (words[OPEN + task] === 0 || Atomics.exchange(words, OPEN + task, 0) === 0) return;
    // The job cannot end, or be replaced, while this task is held, so only now is it safe to read.
    const count = call[1];
    const grain = call[2];
    const args = [0, 0];
    for (let i = 0; i < call[3]; i++) args.push(call[4 + i]);
    const chunks = Math.ceil(count / grain);
    const from = Math.floor((task * chunks) / words[TASKS]) * grain;
    const to = Math.min(count, Math.floor(((task + 1) * chunks) / words[TASKS]) * grain);
    try {
      runChunks(this.kernels[call[0]], from, to, grain, args);
    } catch {
      Atomics.store(words, FAILED, 1);
    }
    if (Atomics.sub(words, UNFINISHED, 1) === 1 && Atomics.load(words, CALLER_ASLEEP)) {
      Atomics.notify(words, UNFINISHED);
    }
  }
}

/** Calls the kernel on each chunk. The first two arguments are overwritten with the chunk's ends. */
export function runChunks(kernel: Kernel, from: number, to: number, grain: number, args: number[]): void {
  for (let start = from; start < to; start += grain) {
    args[0] = start;
    args[1] = Math.min(start + grain, to);
    kernel(...args);
  }
}
