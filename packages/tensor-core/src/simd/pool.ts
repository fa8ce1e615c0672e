import { fromBase64 } from "../from-base64.js";
import { BINARY, KERNEL_NAMES } from "../generated/kernels.js";
import { Call } from "./call.js";
import { Heap } from "./heap.js";
import { instantiate, type ThreadSetup } from "./job.js";
import { MAX_THREADS, OWN_CALL, SCRATCH_BYTES, SHARED_CALL } from "./layout.js";
import { availableThreads, mayBlock, startWorker } from "./threads.js";

/** Workers take some 30 ms to start, so a process must first run this many chunks that they could have
 * shared. A call's first two do not count, as sharing so little gains next to nothing. */
const CHUNKS_BEFORE_WORKERS = 32;

/** A call of no more chunks is done sooner alone than by waiting for busy workers. */
const FEW_CHUNKS = 4;

/** The process's compiled kernels, shared memory and worker threads. */
export class Pool {
  readonly heap = new Heap();
  readonly cores = Math.min(MAX_THREADS, availableThreads());
  private readonly scratch = this.heap.allocate(this.cores * SCRATCH_BYTES);
  private readonly module = new WebAssembly.Module(fromBase64(BINARY));
  readonly exports = instantiate(this.setup(0));
  private readonly ownCall = new Call(this.heap, OWN_CALL);
  private readonly sharedCall = new Call(this.heap, SHARED_CALL);
  private started = 1;
  private chunksRun = 0;
  /** Whether workers may still be running the shared call. */
  private pending = false;

  private static instance: Pool | undefined;

  static shared(): Pool {
    return (Pool.instance ??= new Pool());
  }

  /** Runs a kernel over 0…count, in chunks of `grain`, and returns when all are done. */
  run(kernel: number, threads: number, count: number, grain: number, args: readonly number[]): void {
    if (count > (this.pending ? FEW_CHUNKS : 1) * grain) {
      this.begin(kernel, threads, count, grain, args);
      return this.finish();
    }
    this.ownCall.write(kernel, count, grain, args);
    this.exports.runAlone();
  }

  /** As `run`, but leaves the call to the workers, if there are any. Until `finish`, small calls run alone. */
  begin(kernel: number, threads: number, count: number, grain: number, args: readonly number[]): void {
    this.finish();
    if (
      this.started < threads &&
      (this.chunksRun += Math.max(0, Math.ceil(count / grain) - 2)) > CHUNKS_BEFORE_WORKERS
    ) {
      while (this.started < threads) startWorker(this.setup(this.started++));
    }
    this.pending = threads > 1 && this.started > 1;
    (this.pending ? this.sharedCall : this.ownCall).write(kernel, count, grain, args);
    if (this.pending) this.exports.post(threads);
    else this.exports.runAlone();
  }

  /** Helps with the call that was begun, and returns when it is done. */
  finish(): void {
    while (this.pending) {
      let succeeded;
      try {
        succeeded = this.exports.finish(mayBlock);
      } catch {
        this.exports.abandon();
        continue;
      }
      this.pending = false;
      if (!succeeded) {
        throw new Error(
          `The kernel ${KERNEL_NAMES[this.sharedCall.kernel >> 1]} failed. This is a fault in Tenfold.`,
        );
      }
    }
  }

  private setup(thread: number): ThreadSetup {
    const { module, heap } = this;
    return { module, memory: heap.memory, scratch: this.scratch + thread * SCRATCH_BYTES, thread };
  }
}
