import { ARRAY_TYPES, type FloatArray, type FloatType } from "../dtypes.js";
import { KERNELS, type Kernels } from "../generated/kernels.js";
import type { Heap } from "./heap.js";
import type { KernelModule } from "./kernel-module.js";
import { Pool } from "./pool.js";

/** A kernel's arguments after the leading `from` and `to`. */
type RangeArguments<Kernel> = Kernel extends (from: number, to: number, ...rest: infer Rest) => void
  ? Rest
  : never;

/** A summing kernel's arguments after the leading `from`, `to`, `grain` and `sums`. */
type SumArguments<Kernel> = RangeArguments<Kernel> extends [number, number, ...infer Rest] ? Rest : never;

const machines = { float64: [] as Machine[], float32: [] as Machine[] };

/** The raw kernels for one float type and thread count. Nothing here checks an address or a shape. */
export class Machine<Added = unknown> {
  readonly dtype: FloatType;
  readonly threads: number;
  /** The size of one value. */
  readonly bytes: number;
  readonly heap: Heap;
  /** Every kernel, to call on this thread. */
  readonly kernels: Kernels & Added;
  private readonly pool = Pool.shared();
  /** The numbers by which calls name the kernels. */
  private readonly numbers: Record<PropertyKey, number> = {};
  private readonly extended = new Map<KernelModule, unknown>();

  /** `threads` defaults to, and never exceeds, the number of cores. */
  static for(dtype: FloatType, threads = Pool.shared().cores): Machine {
    if (!Number.isInteger(threads) || threads < 1) {
      throw new RangeError(`The thread count must be a whole number from 1, but is ${threads}.`);
    }
    const count = Math.min(threads, Pool.shared().cores);
    return (machines[dtype][count] ??= new Machine(dtype, count, [KERNELS]));
  }

  private constructor(
    dtype: FloatType,
    threads: number,
    private readonly modules: readonly KernelModule[],
  ) {
    this.dtype = dtype;
    this.threads = threads;
    this.bytes = ARRAY_TYPES[dtype].BYTES_PER_ELEMENT;
    this.heap = this.pool.heap;
    const kernels: Record<string, unknown> = {};
    for (const [exported, kernel] of modules.flatMap((module) => Object.entries(this.pool.load(module)))) {
      if (!exported.startsWith(dtype)) continue;
      const name = exported.slice(dtype.length + 1);
      if (name in kernels) throw new Error(`Two modules have a kernel named ${name}.`);
      kernels[name] = kernel;
      this.numbers[name] = this.pool.thread.names.indexOf(`range_${exported}`);
    }
    this.kernels = kernels as Kernels & Added;
  }

  /** A machine that has another package's kernels too, on the same memory and threads. First use compiles them. */
  with<More>(module: KernelModule<More>): Machine<Added & More> {
    let machine = this.extended.get(module);
    if (!machine)
      this.extended.set(module, (machine = new Machine(this.dtype, this.threads, [...this.modules, module])));
    return machine as Machine<Added & More>;
  }

  /** A typed array over `length` values of the heap. */
  floats(address: number, length: number): FloatArray {
    return this.heap.view<FloatArray>(ARRAY_TYPES[this.dtype], address, length);
  }

  /** Calls `name(from, to, ...args)` for each chunk of `grain` in 0…count, on all threads. */
  parallel<Name extends keyof (Kernels & Added)>(
    name: Name,
    count: number,
    grain: number,
    ...args: RangeArguments<(Kernels & Added)[Name]>
  ): void {
    this.pool.run(this.numbers[name], this.threads, count, grain, args as number[]);
  }

  /** As `parallel`, but the caller goes on meanwhile. It must call `finish` before it touches the kernel's data. */
  begin<Name extends keyof (Kernels & Added)>(
    name: Name,
    count: number,
    grain: number,
    ...args: RangeArguments<(Kernels & Added)[Name]>
  ): void {
    this.pool.begin(this.numbers[name], this.threads, count, grain, args as number[]);
  }

  finish(): void {
    this.pool.finish();
  }

  /** As `parallel`, for a kernel that leaves one float64 for each chunk. Returns their sum, taken in order. */
  sum<Name extends keyof (Kernels & Added)>(
    name: Name,
    count: number,
    grain: number,
    ...args: SumArguments<(Kernels & Added)[Name]>
  ): number {
    const chunks = Math.ceil(count / grain);
    return this.heap.borrow(8 * chunks, (address) => {
      this.pool.run(this.numbers[name], this.threads, count, grain, [grain, address, ...(args as number[])]);
      const sums = this.heap.view(Float64Array, address, chunks);
      let total = 0;
      for (let chunk = 0; chunk < chunks; chunk++) total += sums[chunk];
      return total;
    });
  }
}
