import { spareAddressSpace } from "../platform/linux-limits.js";
import { noAddressSpace } from "../platform/webassembly.js";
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

const describe = (bytes: number): string =>
  bytes > 0 && bytes % 2 ** 30 === 0 ? `${bytes / 2 ** 30} GiB` : `${Math.ceil(bytes / 2 ** 20)} MiB`;

/** A shared memory reserves its greatest size at once. iOS refuses 2 GiB, so ask for less until one is granted. */
function reserve(pages: number): { memory: WebAssembly.Memory; limit: number } {
  const maximum = Math.max(GROWTH_PAGES, Math.floor(pages));
  try {
    const memory = new WebAssembly.Memory({ initial: GROWTH_PAGES, maximum, shared: true });
    return { memory, limit: maximum * PAGE_BYTES };
  } catch (error) {
    if (maximum === GROWTH_PAGES) throw noAddressSpace(error);
    return reserve(maximum / 2);
  }
}

/** A first-fit allocator over the shared memory. Only the calling thread allocates. */
export class Heap {
  /** Half of a limited address space is left to JavaScript, which aborts when it has none. */
  private readonly reserved = reserve(Math.min(MAX_PAGES, spareAddressSpace() / 2 / PAGE_BYTES));
  readonly memory = this.reserved.memory;
  private buffer = this.memory.buffer;
  private readonly sizes = new Map<number, number>();
  /** Free ranges in address order. The last one runs to the end of the address space. */
  private readonly gaps = [{ start: HEAP_START, end: this.reserved.limit }];
  bytesInUse = 0;

  /** The address of a block of uninitialised memory. */
  allocate(bytes: number): number {
    const size = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT + SLACK;
    const { gaps } = this;
    let index = 0;
    while (index < gaps.length && !(gaps[index].end - gaps[index].start >= size)) index++;
    if (index === gaps.length) {
      throw this.tooLarge(bytes, `the simd engine's ${describe(this.reserved.limit)}`);
    }
    const address = gaps[index].start;
    const end = address + size;
    if (end > this.buffer.byteLength && !this.growTo(end + GROWTH_PAGES * PAGE_BYTES) && !this.growTo(end)) {
      throw this.tooLarge(bytes, "this system will give the simd engine");
    }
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

  /** Whether the memory grew. A system may give less than it reserved. */
  private growTo(bytes: number): boolean {
    try {
      this.memory.grow(Math.ceil((bytes - this.buffer.byteLength) / PAGE_BYTES));
    } catch {
      return false;
    }
    this.buffer = this.memory.buffer;
    return true;
  }

  private tooLarge(bytes: number, limit: string): RangeError {
    return new RangeError(
      `The job needs more than ${limit}: ${describe(bytes)} on top of ${describe(this.bytesInUse)}.`,
    );
  }
}
