import type * as core from "@tensorflow/tfjs-core";
import { node } from "../platform/node.js";

export type Tf = typeof core;

const NATIVE = "@tensorflow/tfjs-node";

/** Bundlers cannot follow a name in a variable, so they leave the package out. */
const importUnseen = (name: string): Promise<unknown> =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ name);

let imports = {
  core: () => importUnseen("@tensorflow/tfjs-core").catch(notLoaded) as Promise<Tf>,
  cpu: () => importUnseen("@tensorflow/tfjs-backend-cpu").catch(notLoaded),
};
let loading: Promise<Tf> | undefined;

/** Replaces the imports by ones that a bundler has seen. */
export function importTfWith(bundled: typeof imports): void {
  imports = bundled;
  loading = undefined;
}

/** TensorFlow.js, on tfjs-node where that is installed, and otherwise on the best backend registered so far. */
export function loadTf(): Promise<Tf> {
  return (loading ??= load());
}

/** The name of the backend that TensorFlow.js is using, if anything in this process has loaded it. */
export function activeTfBackend(): string | undefined {
  return (globalThis as { _tfengine?: { backendName?: string } })._tfengine?.backendName ?? undefined;
}

async function load(): Promise<Tf> {
  if (node) await loadNative();
  const tf = await imports.core();
  if (!tf.findBackendFactory("cpu")) await imports.cpu();
  await tf.ready();
  // The plain backend advertises tfjs-node on standard error at its first use, unless it is told not to.
  Object.assign(tf.findBackend("cpu") ?? {}, { firstUse: false });
  return tf;
}

function notLoaded(cause: unknown): never {
  throw new Error(
    `TensorFlow.js did not load. A bundle holds it only if you add: import "@tenfold/tensor-core/tfjs"; (${cause})`,
    { cause },
  );
}

async function loadNative(): Promise<void> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // tfjs-node calls these, and Node 23 removed them.
  const util: Record<string, unknown> = process.getBuiltinModule("node:util");
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  try {
    await importUnseen(NATIVE);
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
