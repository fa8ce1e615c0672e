/** What a thread needs in order to call kernels. */
export interface ThreadSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly scratch: number;
  readonly thread: number;
}

export type Kernel = (...args: number[]) => unknown;

/** The functions of assembly/job.ts. */
interface Job {
  runAlone(): void;
  post(threads: number): void;
  finish(mayBlock: boolean): number;
  serve(thread: number): void;
  abandon(): void;
}

export type Exports = Job & Record<string, Kernel>;

export function instantiate({ module, memory, scratch }: ThreadSetup): Exports {
  const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
  exports.setScratch(scratch);
  return exports;
}
