import { fromThetas, isSafetensors, loadModel, type Model } from "@tenfold/classifier";
import { bundledWeights } from "@tenfold/datasets-digits";
import { COURSE_INPUT, readBytes } from "../data/index.js";

/** MODEL on the command line: a saved model, a MATLAB or Octave file of weights, or `course` for the bundled ones. */
export async function openModel(source: string): Promise<Model> {
  if (source === "course") {
    const { Theta1, Theta2 } = await bundledWeights();
    return fromThetas([Theta1, Theta2], { input: COURSE_INPUT });
  }
  const bytes = await readBytes(source);
  if (isSafetensors(bytes)) return loadModel(bytes, source);
  const { modelFromMat } = await import("./mat-weights.js");
  return modelFromMat(bytes, source);
}
