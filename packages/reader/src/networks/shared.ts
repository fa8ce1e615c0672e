import { openEngine, type EngineOptions } from "@tenfold/tensor-core";
import { Networks } from "./networks.js";

/** One user's hold on the networks. */
export interface Lease {
  /** Throws once the lease is disposed of. */
  networks(): Networks;
  dispose(): void;
}

/**
 * Networks live in their engine's memory, which the garbage collector does not free. So readers with the same
 * options share them, and the last to be disposed of or dropped frees them.
 */
const shared = new Map<string, { network: Promise<Networks>; users: number }>();
const dropped = new FinalizationRegistry<() => void>((leave) => leave());

export async function leaseNetworks({ engine = "auto", threads }: EngineOptions = {}): Promise<Lease> {
  const key = `${engine} ${threads}`;
  const entry = shared.get(key) ?? { network: load({ engine, threads }), users: 0 };
  shared.set(key, entry);
  entry.users++;
  let network: Networks | undefined;
  const leave = (): void => {
    if (--entry.users === 0) {
      shared.delete(key);
      network?.dispose();
    }
    network = undefined;
  };
  try {
    network = await entry.network;
  } catch (error) {
    leave();
    throw error;
  }
  const lease: Lease = {
    networks() {
      if (!network) throw new Error("The reader has been disposed of.");
      return network;
    },
    dispose() {
      if (dropped.unregister(leave)) leave();
    },
  };
  // No closure here may mention `lease`, or it would never be collected.
  dropped.register(lease, leave, leave);
  return lease;
}

async function load(options: EngineOptions): Promise<Networks> {
  // Imported here, so that bundlers put the weights in a chunk of their own.
  const { trained } = await import("./weights.js");
  return new Networks(await openEngine({ ...options, dtype: "float32" }), trained);
}
