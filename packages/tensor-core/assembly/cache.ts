// WebAssembly has no instruction to prefetch, so these touch one byte of each cache line.
import { scratch } from "./scratch";

const LINE = 64;

/** Starts fetching bytes that will be read in an order that the processor cannot foresee. It overwrites the start of the scratch space. */
// @inline
export function prefetch(address: usize, bytes: usize): void {
  let sum = 0;
  for (let p: usize = 0; p < bytes; p += LINE) sum ^= load<u8>(address + p);
  store<i32>(scratch, sum);
}

/** Spoils bytes that scattered writes will fill. Each write would otherwise wait for its line, if another core holds it. */
// @inline
export function claim(address: usize, bytes: usize): void {
  for (let p: usize = 0; p < bytes; p += LINE) store<u8>(address + p, 0);
}
