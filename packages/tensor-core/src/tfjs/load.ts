import type * as core from "@tensorflow/tfjs-core";

export type Tf = typeof core;

/** In a variable, so that bundlers leave this optional peer alone. */
const NATIVE = "@tensorflow/tfjs-node";

let loading: Promise<Tf> | undefined;

/** TensorFlow.js, on tfjs-node where that is installed, and otherwise on the best backend registered so far. */
export function loadTf(): Promise<Tf> {
  return (loading ??= load());
}

/** The name of the backend that TensorFlow.js is using, if anything in this process has loaded it. */
export function activeTfBackend(): string | undefined {
  return (globalThis as { _tfengine?: { backendName?: string } })._tfengine?.backendName ?? undefined;
}

async function load(): Promise<Tf> {
  if (typeof globalThis.process?.getBuiltinModule === "function") await loadNative();
  const tf = await import("@tensorflow/tfjs-core");
  if (!tf.findBackendFactory("cpu")) await import("@tensorflow/tfjs-backend-cpu");
  await tf.ready();
  // The plain backend advertises tfjs-node on standard error at its first use, unless it is told not to.
  Object.assign(tf.findBackend("cpu") ?? {}, { firstUse: false });
  return tf;
}

async function loadNative(): Promise<void> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // tfjs-node calls these, and Node 23 removed them.
  const util: Record<string, unknown> = process.getBuiltinModule("node:util");
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  try {
    await import(/* @vite-ignore */ /* webpackIgnore: true */ NATIVE);
  } catch (error) {
    if (isInstalled())
      process.emitWarning(`tfjs-node is installed but did not load: ${(error as Error).message}`);
  }
}

function isInstalled(): boolean {
  const { createRequire } = process.getBuiltinModule("node:module");
  try {
    return Boolean(createRequire(`${process.cwd()}/`).resolve(NATIVE));
  } catch {
    return false;
  }
}
