/** Node's `process`, or undefined in a browser. Modules come from its `getBuiltinModule`, which bundlers leave alone. */
export const node =
  typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;
