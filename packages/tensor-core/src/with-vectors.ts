import { Machine } from "./simd/machine.js";

/** Longer vectors would crowd the engine's 4 GiB, and memory sets their pace whatever adds them up. */
const LONGEST = 1 << 20;

/** Vectors in the kernels' memory, and arithmetic on them, as the optimisers' `vectors` option takes it. */
export class KernelVectors {
  private readonly machine = Machine.for("float64", 1);
  private readonly kernels = this.machine.kernels;
  private readonly made: number[] = [];
  private readonly sum = this.create(1);

  create(length: number): Float64Array {
    const { heap } = this.machine;
    const address = heap.allocate(8 * length);
    this.made.push(address);
    return heap.view(Float64Array, address, length).fill(0);
  }

  dot(x: Float64Array, y: Float64Array): number {
    this.kernels.dot(0, x.length, 1, this.sum.byteOffset, x.byteOffset, y.byteOffset);
    return this.sum[0];
  }

  combine(out: Float64Array, a: number, x: Float64Array, b: number, y: Float64Array): void {
    this.kernels.combine(out.byteOffset, a, x.byteOffset, b, y.byteOffset, x.length);
  }

  addThenDot(x: Float64Array, b: number, y: Float64Array, z: Float64Array): number {
    return this.kernels.addThenDot(x.byteOffset, b, y.byteOffset, z.byteOffset, x.length);
  }

  free(): void {
    for (const address of this.made.splice(0)) this.machine.heap.free(address);
  }
}

/** Lends a job such vectors, for problems of this many parameters in all, or none where they would not pay. */
export async function withVectors<Result>(
  parameters: number,
  job: (vectors: KernelVectors | undefined) => Promise<Result>,
): Promise<Result> {
  const vectors = parameters <= LONGEST ? new KernelVectors() : undefined;
  try {
    return await job(vectors);
  } finally {
    vectors?.free();
  }
}
