// The map of the memory that all threads share. The constant tables of tensor-core's kernels come first; other packages'
// kernels may have none. The kernels import this file too, so it keeps to what AssemblyScript can read.

export const PAGE_BYTES = 65536;

/** 4 GiB, all that WebAssembly can address. */
export const MAX_PAGES = 65536;

/**
 * A call is a list of float64: the kernel's number, the range's length, the chunk length, and the arguments. The same
 * list follows as int32. Kernels load their integers from there, since V8 would move a conversion into their loops.
 */
export const CALL_LENGTH = 64;
export const CALL_INTEGERS = 8 * CALL_LENGTH;
const CALL_BYTES = 12 * CALL_LENGTH;

/** The call that threads are sharing, and one that the calling thread runs alone. */
export const SHARED_CALL = PAGE_BYTES;
export const OWN_CALL = SHARED_CALL + CALL_BYTES;

/** The words by which threads share out a call (see assembly/job.ts), which have room for this many threads. */
export const JOB_STATE = OWN_CALL + CALL_BYTES;
export const MAX_THREADS = 256;

export const HEAP_START = 2 * PAGE_BYTES;

/** Each thread's private work space. */
export const SCRATCH_BYTES = 1 << 20;
