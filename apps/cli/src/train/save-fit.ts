import { saveModel, type Fit } from "@tenfold/classifier";
import { existsSync } from "node:fs";
import { extname } from "node:path";
import { saveFiles } from "../save.js";
import { note } from "../terminal/output.js";

/** Saves a fit's model if it is worth keeping, and gives its path. */
export async function saveFit({ model, status, iterations }: Fit, out: string): Promise<string | undefined> {
  const isPartial = status === "cancelled";
  if (status === "not-finite" || (isPartial && iterations === 0)) {
    note(
      `No model is saved, since ${isPartial ? "it was stopped before any training" : "the cost overflowed"}.`,
    );
    return undefined;
  }
  // A model that was stopped half-way goes beside any earlier file, never over it.
  const extension = extname(out);
  let path = out;
  for (let n = 1; isPartial && existsSync(path); n++)
    path = `${out.slice(0, out.length - extension.length)}.partial${n > 1 ? n : ""}${extension}`;
  await saveFiles({ [path]: saveModel(model) });
  return path;
}
