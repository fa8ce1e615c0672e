import { UnclearLabelError, type Dataset, type Encoding, type TableOptions } from "@tenfold/datafiles";
import type { DataOptions, Examples, Target } from "./input.js";

/** Examples from a CSV or a matrix, which `read` splits into X and y. */
export async function fromTable(
  path: string,
  read: (options: TableOptions) => Dataset | Promise<Dataset>,
  { label, ignore, labels }: DataOptions,
  target?: Target,
): Promise<Examples> {
  const encoding = target && (target.input?.table ?? unnamedColumns(target.width));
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
function unnamedColumns(width: number): Encoding {
  return { header: false, columns: Array.from({ length: width }, () => ({ name: "", role: "feature" })) };
}
