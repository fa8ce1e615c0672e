/** The tsup settings of a published package. Declarations are a separate, slower task: `tsup --dts-only`. */
export function library(overrides = {}) {
  return ({ dts }) => ({
    entry: ["src/index.ts"],
    format: ["esm", "cjs"],
    target: "es2022",
    // Entries share chunks in CommonJS too, so that a process holds one copy of each module's state.
    splitting: true,
    removeNodeProtocol: false,
    clean: !dts,
    ...overrides,
  });
}
