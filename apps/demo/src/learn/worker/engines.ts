import type { EngineOptions } from "@tenfold/tensor-core";
import "@tenfold/tensor-core/tfjs";
import type { EngineChoice } from "../settings.js";

const BACKENDS = {
  webgpu: () => import("@tensorflow/tfjs-backend-webgpu"),
  webgl: () => import("@tensorflow/tfjs-backend-webgl"),
};

/** The GPU backends that this browser can run. Asking loads none of TensorFlow.js. */
export async function findGpus(): Promise<EngineChoice[]> {
  const gpus: EngineChoice[] = [];
  if (await navigator.gpu?.requestAdapter()) gpus.push("webgpu");
  // TensorFlow.js sets this option too, so a context that needs it relaxed would be of no use.
  const context = new OffscreenCanvas(1, 1).getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  // Without this extension TensorFlow.js would compute in half precision, too coarse for a line search.
  if (context?.getExtension("EXT_color_buffer_float")) gpus.push("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return gpus;
}

/** Loads what an engine needs, and gives the options that select it. */
export async function prepareEngine(choice: EngineChoice): Promise<EngineOptions> {
  if (choice === "simd") return { engine: "simd" };
  const [tf] = await Promise.all([import("@tensorflow/tfjs-core"), BACKENDS[choice]()]);
  if (!(await tf.setBackend(choice))) throw new Error("TensorFlow.js could not start on this GPU.");
  return { engine: "tfjs" };
}
