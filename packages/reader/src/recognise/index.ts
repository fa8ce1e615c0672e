import { openEngine, type EngineOptions } from "@tenfold/tensor-core";
import { Recogniser } from "./recogniser.js";

export type { Recogniser, Recognition } from "./recogniser.js";

export async function createRecogniser(options: EngineOptions = {}): Promise<Recogniser> {
  // Imported here, so that bundlers put the weights in a chunk of their own.
  const { model } = await import("./weights.js");
  return new Recogniser(await openEngine({ ...options, dtype: "float32" }), model);
}
