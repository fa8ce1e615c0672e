import { openEngine, type EngineOptions } from "@tenfold/tensor-core";
import { Recogniser as Network } from "./recogniser.js";

export type { Recognition } from "./recogniser.js";
export type Recogniser = Pick<Network, "recognise" | "dispose">;

/**
 * A network lives in its engine's memory, which the garbage collector does not free. So recognisers with the same
 * options share one, and the last to be disposed of or dropped frees it.
 */
const shared = new Map<string, { network: Promise<Network>; users: number }>();
const dropped = new FinalizationRegistry<() => void>((leave) => leave());

export async function createRecogniser({
  engine = "auto",
  threads,
}: EngineOptions = {}): Promise<Recogniser> {
  const key = `${engine} ${threads}`;
  const entry = shared.get(key) ?? { network: load({ engine, threads }), users: 0 };
  shared.set(key, entry);
  entry.users++;
  let network: Network | undefined;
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
  const recogniser: Recogniser = {
    recognise(...parameters) {
      if (!network) throw new Error("The reader has been disposed of.");
      return network.recognise(...parameters);
    },
    dispose() {
      if (dropped.unregister(leave)) leave();
    },
  };
  // No closure here may mention `recogniser`, or it would never be collected.
  dropped.register(recogniser, leave, leave);
  return recogniser;
}

async function load(options: EngineOptions): Promise<Network> {
  // Imported here, so that bundlers put the weights in a chunk of their own.
  const { model } = await import("./weights.js");
  return new Network(await openEngine({ ...options, dtype: "float32" }), model);
}
