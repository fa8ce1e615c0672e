/** The address of this thread's private work space, of SCRATCH_BYTES (src/simd/layout.ts). */
export let scratch: usize = 0;

export function setScratch(address: usize): void {
  scratch = address;
}
