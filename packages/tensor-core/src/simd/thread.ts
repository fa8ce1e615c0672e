/** What a thread needs in order to call kernels. */
export interface ThreadSetup {
  /** assembly/job.ts. */
  readonly job: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly scratch: number;
  /** 0 for the calling thread. */
  readonly index: number;
}

/** The functions of assembly/job.ts. */
interface Job {
  countModule(): void;
  runAlone(): void;
  post(threads: number, started: number): void;
  helpOnce(): number;
  finish(mayBlock: boolean): number;
  serve(thread: number): number;
  abandon(): void;
  workersChunks(): number;
}

export type Exports = Record<string, (...args: number[]) => unknown>;

/** One thread's instances of the modules. All threads load them in one order, so they number the kernels alike. */
export class Thread {
  readonly job: Job;
  /** By kernel number, the names of the exports in the table through which the job calls them. */
  readonly names: string[] = [""];
  private readonly table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });

  constructor(readonly setup: ThreadSetup) {
    const env = { memory: setup.memory, table: this.table };
    this.job = new WebAssembly.Instance(setup.job, { env }).exports as unknown as Job;
  }

  load(module: WebAssembly.Module): Exports {
    const { memory, scratch } = this.setup;
    const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
    exports.setScratch(scratch);
    const ranged = Object.keys(exports).filter((name) => name.startsWith("range_"));
    this.table.grow(ranged.length);
    for (const name of ranged) this.table.set(this.names.push(name) - 1, exports[name]);
    this.job.countModule();
    return exports;
  }
}
