import { Tensor } from "@tenfold/tensor-core";
import { parsePlain } from "../cells/numbers.js";
import { atLine } from "../errors.js";
import { MAX_SPARSE_SIDE } from "../limits.js";
import { quoted } from "../table/table.js";
import { forEachLine } from "../text/lines.js";
import type { Variables } from "../variables.js";
import { SparseRowBuilder } from "./sparse-row-builder.js";

const numberIn = (word: string): number => parsePlain(word[0] === "+" ? word.slice(1) : word, ".");

/** LIBSVM's and SVMlight's `label index:value …`, as a sparse X and a y. Indices start at 1, unless some index is 0. */
export function parseLibsvm(text: string): Variables {
  const builder = new SparseRowBuilder();
  const labels: string[] = [];
  let [least, most] = [1, 0];
  let labelled: boolean | undefined;
  forEachLine(text, (content, line) => {
    if (content.startsWith("#")) return;
    const words = (content.includes("#") ? content.split("#")[0].trim() : content).split(/\s+/);
    const hasLabel = !words[0].includes(":");
    if (hasLabel !== (labelled ??= hasLabel))
      throw atLine(line, hasLabel ? "it has a label, but the first row has none" : "it has no label");
    if (hasLabel && words[0].includes(","))
      throw atLine(line, `it has several labels, ${words[0]}, where a row takes one`);
    if (hasLabel) labels.push(words[0]);

    for (let k = hasLabel ? 1 : 0; k < words.length; k++) {
      const word = words[k];
      const colon = word.indexOf(":");
      const index = colon > 0 ? parsePlain(word.slice(0, colon)) : NaN;
      const value = numberIn(word.slice(colon + 1));
      if (!(Number.isInteger(index) && index >= 0) || Number.isNaN(value)) {
        if (word.startsWith("qid:")) continue;
        throw atLine(line, `${quoted(word)} is not of the form index:number`);
      }
      if (index > MAX_SPARSE_SIDE)
        throw atLine(line, `the index ${index} is past the limit of ${MAX_SPARSE_SIDE.toLocaleString("en")}`);
      if (index < least) least = index;
      if (index > most) most = index;
      builder.add(index, value);
    }
    builder.endRow(line);
  });

  const firstIndex = least as 0 | 1;
  const sparse = { name: "X", matrix: builder.finish(most + 1 - firstIndex, firstIndex), firstIndex };
  const file: Variables = { format: "LIBSVM", variables: [], texts: [], refused: [], sparse };
  // The format's labels are numbers, so `+1` and `1` are one class.
  const y = Float64Array.from(labels, numberIn);
  if (y.some(Number.isNaN)) file.texts.push({ name: "y", strings: labels });
  else if (labelled) file.variables.push({ name: "y", tensor: new Tensor(y, [y.length]), dtype: "float64" });
  return file;
}
