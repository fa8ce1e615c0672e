import { WORKER_SOURCE } from "../generated/threads.js";
import { startWorker, type WorkerPort } from "../platform/threads.js";
import type { ThreadSetup } from "./thread.js";

/** Workers take some 30 ms to start, so a process must first run this many chunks that they could have
 * shared. A call's first two do not count, as sharing so little gains next to nothing. */
const CHUNKS_BEFORE_FIRST = 32;

/** A worker also holds 8 MB, so each further one waits until calls have run this much longer short of threads. */
const MILLISECONDS_BEFORE_NEXT = 15;

/** The pool's workers, which start as the work earns them. No call waits for one, so those that fail are not missed. */
export class Workers {
  private readonly ports: WorkerPort[] = [];
  private readonly modules: WebAssembly.Module[] = [];
  private chunks = 0;
  private milliseconds = 0;
  private refused = false;

  constructor(private readonly setupOf: (index: number) => ThreadSetup) {}

  /** The threads that have been started, with the calling one. */
  get threads(): number {
    return this.ports.length + 1;
  }

  /** Whether a call that could use this many threads could get another. */
  fewerThan(threads: number): boolean {
    return this.threads < threads && !this.refused;
  }

  /** Gives a module of kernels to every worker, now and to come. */
  load(module: WebAssembly.Module): void {
    this.modules.push(module);
    for (const port of this.ports) port.postMessage(module);
  }

  /** Notes a call that is short of threads, before it runs. */
  countChunks(chunks: number): void {
    this.chunks += Math.max(0, chunks - 2);
    if (this.threads === 1 && this.chunks > CHUNKS_BEFORE_FIRST) this.start();
  }

  /** Notes time that a call has run short of threads. */
  countTime(milliseconds: number): void {
    this.milliseconds += milliseconds;
    if (this.milliseconds > (this.threads - 1) * MILLISECONDS_BEFORE_NEXT) this.start();
  }

  private start(): void {
    try {
      const port = startWorker(WORKER_SOURCE, this.ports.length, () => (this.refused = true));
      for (const message of [this.setupOf(this.threads), ...this.modules]) port.postMessage(message);
      this.ports.push(port);
    } catch {
      this.refused = true;
    }
  }
}
