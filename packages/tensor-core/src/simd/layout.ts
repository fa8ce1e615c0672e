// The map of the memory that all threads share. The compiler's constant tables come first.

export const PAGE_BYTES = 65536;

/** 4 GiB, all that WebAssembly can address. */
export const MAX_PAGES = 65536;

/** The job that threads are working on (see job.ts). */
export const JOB_ADDRESS = PAGE_BYTES;

export const HEAP_START = 2 * PAGE_BYTES;

/** Each thread's private work space. */
export const SCRATCH_BYTES = 1 << 20;
