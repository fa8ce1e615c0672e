/** A package's kernels, as tooling/config/compile-assembly.ts writes them. */
export interface KernelModule<Kernels = unknown> {
  /** WebAssembly, in base 64. */
  readonly binary: string;
  /** Never set: it carries the kernels' signatures. */
  readonly signatures?: Kernels;
}
