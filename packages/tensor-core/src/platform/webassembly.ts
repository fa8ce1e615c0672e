// Where WebAssembly cannot run, these say why.
import { fromBase64 } from "../from-base64.js";
import { node } from "./node.js";

/** Compiles a module that a package has inlined. */
export function compile(base64: string): WebAssembly.Module {
  if (typeof WebAssembly === "undefined") {
    const why = node ? "Node's --jitless turns it off" : "A browser's lockdown or safest mode turns it off";
    throw new Error(`Tenfold needs WebAssembly, which is missing here. ${why}.`);
  }
  try {
    return new WebAssembly.Module(fromBase64(base64));
  } catch (cause) {
    const needs = node
      ? "a processor with SSE4.1 or NEON"
      : "Chrome 91, Firefox 89 or Safari 16.4, and 'wasm-unsafe-eval' in any Content-Security-Policy";
    throw new Error(`Tenfold's WebAssembly SIMD cannot run here. It needs ${needs}. ${cause}`, { cause });
  }
}

/** The error for a WebAssembly memory that was refused at any size. */
export function noAddressSpace(cause: unknown): RangeError {
  const advice = node
    ? " Node reserves 10 GiB for each: raise `ulimit -v`, or set NODE_OPTIONS=--disable-wasm-trap-handler."
    : "";
  return new RangeError(`There is too little address space for a WebAssembly memory.${advice}`, { cause });
}
