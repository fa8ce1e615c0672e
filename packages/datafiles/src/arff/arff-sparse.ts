import { SparseRowBuilder } from "../sparse/sparse-row-builder.js";
import type { Variables } from "../variables.js";
import { entriesOf, parseArff, placeFinder } from "./arff-syntax.js";

/**
 * An ARFF file of sparse rows as a sparse matrix, with a column for each attribute. A nominal `?` is NaN.
 * Undefined where it must be read as a table: it is dense, or has text or a missing number.
 */
export function arffSparse(text: string): Variables | undefined {
  const { attributes, forEachLine } = parseArff(text);
  if (attributes.some(({ type }) => type === "text")) return undefined;
  const finders = attributes.map((attribute) => attribute.values && placeFinder(attribute));
  const builder = new SparseRowBuilder();
  let fits = false;
  forEachLine((content, line) => {
    fits ||= content.startsWith("{");
    for (const [j, written] of fits ? entriesOf(content, line, attributes.length) : []) {
      const value = written === "?" ? NaN : (finders[j]?.(written, line) ?? Number(written));
      if (!finders[j] && !Number.isFinite(value)) return (fits = false);
      builder.add(j, value);
    }
    builder.endRow(line);
    return fits;
  });
  if (!fits) return undefined;
  const sparse = { name: "X", matrix: builder.finish(attributes.length), attributes };
  return { format: "ARFF", variables: [], texts: [], refused: [], sparse };
}
