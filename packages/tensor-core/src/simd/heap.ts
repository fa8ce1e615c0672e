import { HEAP_START, MAX_PAGES, PAGE_BYTES } from "./layout.js";

/** Blocks start on a cache line. */
const ALIGNMENT = 64;

/** Kernels may read and write this far past the end of a block. */
const SLACK = 64;

/** Growing interrupts every thread, and pages cost nothing until touched, so grow in large steps. */
const GROWTH_PAGES = 512;

interface ArrayType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
}

/** A first-fit allocator over the shared memory. Only the calling thread allocates. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: GROWTH_PAGES, maximum: MAX_PAGES, shared: true });
  private buffer = this.memory.buffer;
  private readonly sizes = new Map<number, number>();
  /** Free ranges in address order. The last one runs to the end of the address space. */
  private readonly gaps = [{ start: HEAP_START, end: MAX_PAGES * PAGE_BYTES }];
  bytesInUse = 0;

  /** The address of a block of uninitialised memory. */
  allocate(bytes: number): number {
    const size = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT + SLACK;
    const { gaps } = this;
    let index = 0;
    while (index < gaps.length && !(gaps[index].end - gaps[index].start >= size)) index++;
    if (index === gaps.length) {
      const megabytes = (count: number): string => `${Math.ceil(count / 2 ** 20)} MiB`;
      throw new RangeError(
        `The job needs more than the simd engine's 4 GiB: ${megabytes(bytes)} on top of ${megabytes(this.bytesInUse)}.`,
      );
    }
    const address = gaps[index].start;
    if (address + size > this.buffer.byteLength) this.grow(address + size);
    gaps[index].start += size;
    if (gaps[index].start === gaps[index].end && index < gaps.length - 1) gaps.splice(index, 1);
    this.sizes.set(address, size);
    this.bytesInUse += size;
    return address;
  }

  free(address: number): void {
    const size = this.sizes.get(address);
    if (size === undefined) throw new RangeError(`Heap.free: no block starts at ${address}.`);
    this.sizes.delete(address);
    this.bytesInUse -= size;
    const { gaps } = this;
    let index = 0;
    while (gaps[index].start < address) index++;
    if (gaps[index].start === address + size) gaps[index].start = address;
    else gaps.splice(index, 0, { start: address, end: address + size });
    if (index > 0 && gaps[index - 1].end === address) gaps[index - 1].end = gaps.splice(index, 1)[0].end;
  }

  /** Lends a block to a computation. */
  borrow<Result>(bytes: number, use: (address: number) => Result): Result {
    const address = this.allocate(bytes);
    try {
      return use(address);
    } finally {
      this.free(address);
    }
  }

  /** A typed array over part of the heap. Shared memory never moves, so views stay valid as it grows. */
  view<View>(type: ArrayType<View>, address: number, length: number): View {
    return new type(this.buffer, address, length);
  }

  private grow(bytes: number): void {
    const pages = Math.min(MAX_PAGES, Math.ceil(bytes / PAGE_BYTES) + GROWTH_PAGES);
    this.memory.grow(pages - this.buffer.byteLength / PAGE_BYTES);
    this.buffer = this.memory.buffer;
  }
}
