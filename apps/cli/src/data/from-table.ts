import { UnclearLabelError, type Dataset, type Encoding, type TableOptions } from "@tenfold/datafiles";
import { inputOf, type DataOptions, type Examples, type Target } from "./input.js";

/** Examples from a CSV or a matrix, which `read` splits into X and y. */
export async function fromTable(
  path: string,
  read: (options: TableOptions) => Dataset | Promise<Dataset>,
  { label, ignore, labels }: DataOptions,
  target?: Target,
): Promise<Examples> {
  const encoding = target && (inputOf(target).table ?? unnamedColumns(target.inputs));
  const options = { name: path, label, ignore, encoding, optionalLabel: labels === "optional" };
  const { X, y, encoding: table, notes } = await read(options);
  if (y.length === 0 && labels !== "optional") {
    const name = table.columns.find(({ role }) => role === "label")?.name;
    throw new UnclearLabelError(
      `${path}: it has no labels${name ? ` in a column "${name}"` : ", only the model's inputs"}.`,
    );
  }
  return { X, y: y.length > 0 ? y : undefined, format: "table", table, notes };
}

/** For a model that was trained on arrays. */
function unnamedColumns(inputs: number): Encoding {
  return { header: false, columns: Array.from({ length: inputs }, () => ({ name: "", role: "feature" })) };
}
