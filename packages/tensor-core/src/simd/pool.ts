import { JOB } from "../generated/threads.js";
import { availableThreads, mayBlock } from "../platform/threads.js";
import { compile } from "../platform/webassembly.js";
import { Call } from "./call.js";
import { Heap } from "./heap.js";
import type { KernelModule } from "./kernel-module.js";
import { MAX_THREADS, OWN_CALL, SCRATCH_BYTES, SHARED_CALL } from "./layout.js";
import { Thread, type Exports, type ThreadSetup } from "./thread.js";
import { Workers } from "./workers.js";

/** A call of no more chunks is done sooner alone than by waiting for busy workers. */
const FEW_CHUNKS = 4;

/** The process's shared memory and threads, on which every package's kernels run. */
export class Pool {
  private readonly job = compile(JOB);
  readonly heap = new Heap();
  readonly cores = Math.min(MAX_THREADS, availableThreads());
  private readonly scratch = this.heap.allocate(this.cores * SCRATCH_BYTES);
  /** The calling thread. */
  readonly thread = new Thread(this.setup(0));
  private readonly workers = new Workers((index) => this.setup(index));
  private readonly loaded = new Map<KernelModule, Exports>();
  private readonly ownCall = new Call(this.heap, OWN_CALL);
  private readonly sharedCall = new Call(this.heap, SHARED_CALL);
  /** How many threads the shared call can use, or 0 once it is done. */
  private pending = 0;

  private static instance: Pool | undefined;

  static shared(): Pool {
    return (Pool.instance ??= new Pool());
  }

  /** A module's exports on this thread. The first time, it is compiled and sent to the workers. */
  load(kernels: KernelModule): Exports {
    let exports = this.loaded.get(kernels);
    if (!exports) {
      this.finish();
      const module = compile(kernels.binary);
      this.loaded.set(kernels, (exports = this.thread.load(module)));
      this.workers.load(module);
    }
    return exports;
  }

  /** Runs a kernel over 0…count, in chunks of `grain`, and returns when all are done. */
  run(kernel: number, threads: number, count: number, grain: number, args: readonly number[]): void {
    if (count > (this.pending ? FEW_CHUNKS : 1) * grain) {
      this.begin(kernel, threads, count, grain, args);
      return this.finish();
    }
    this.ownCall.write(kernel, count, grain, args);
    this.thread.job.runAlone();
  }

  /** As `run`, but leaves the call to the workers, if there are any. Until `finish`, small calls run alone. */
  begin(kernel: number, threads: number, count: number, grain: number, args: readonly number[]): void {
    this.finish();
    const { workers, thread } = this;
    const chunks = Math.ceil(count / grain);
    if (workers.fewerThan(threads)) workers.countChunks(chunks);
    const shared = threads > 1 && workers.threads > 1;
    (shared ? this.sharedCall : this.ownCall).write(kernel, count, grain, args);
    if (!shared) return thread.job.runAlone();
    thread.job.post(threads, Math.min(threads, workers.threads));
    this.pending = Math.max(1, Math.min(threads, chunks));
  }

  /** Helps with the call that was begun, and returns when it is done. */
  finish(): void {
    const { job, names } = this.thread;
    while (this.pending) {
      let succeeded;
      try {
        this.helpWhileShort();
        succeeded = job.finish(mayBlock);
      } catch {
        job.abandon();
        continue;
      }
      this.pending = 0;
      if (!succeeded) {
        throw new Error(`The kernel ${names[this.sharedCall.kernel]} failed. This is a fault in Tenfold.`);
      }
    }
  }

  /** Goes a chunk at a time while the call could use more threads, so that even one long call gets them. */
  private helpWhileShort(): void {
    while (this.workers.fewerThan(this.pending)) {
      const start = performance.now();
      if (!this.thread.job.helpOnce()) return;
      this.workers.countTime(performance.now() - start);
    }
  }

  private setup(index: number): ThreadSetup {
    return { job: this.job, memory: this.heap.memory, scratch: this.scratch + index * SCRATCH_BYTES, index };
  }
}
