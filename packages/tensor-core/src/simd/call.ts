import type { Heap } from "./heap.js";
import { CALL_INTEGERS, CALL_LENGTH } from "./layout.js";

/** A place in the shared memory from which threads read a kernel call, as layout.ts describes it. */
export class Call {
  private readonly floats: Float64Array;
  private readonly integers: Int32Array;

  constructor(heap: Heap, address: number) {
    this.floats = heap.view(Float64Array, address, CALL_LENGTH);
    this.integers = heap.view(Int32Array, address + CALL_INTEGERS, CALL_LENGTH);
  }

  get kernel(): number {
    return this.floats[0];
  }

  write(kernel: number, count: number, grain: number, args: readonly number[]): void {
    const { floats, integers } = this;
    floats[0] = kernel;
    floats[1] = count;
    floats[2] = grain;
    for (let i = 0; i < args.length; i++) integers[3 + i] = floats[3 + i] = args[i];
  }
}
