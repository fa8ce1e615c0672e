import type { CsvOptions, Dataset, Encoding } from "@tenfold/datafiles";
import type { Examples, Request } from "./data.js";

/** Examples from a CSV or a matrix, which `read` splits into X and y. Every table comes this way. */
export async function fromTable(
  read: (options: CsvOptions) => Dataset | Promise<Dataset>,
  request: Request,
): Promise<Examples> {
  const { model } = request;
  const encoding = model && ((model.input?.table as Encoding | undefined) ?? unnamedColumns(model.inputs));
  const { X, y, encoding: table, notes } = await read({ ...request, encoding });
  return { X, y, format: "table", table, notes };
}

/** For a model that was trained on arrays. */
function unnamedColumns(inputs: number): Encoding {
  return { header: false, columns: Array.from({ length: inputs }, () => ({ name: "", role: "feature" })) };
}
