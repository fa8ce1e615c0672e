import type { Bytes } from "@tenfold/datafiles";
import { openBytes } from "@tenfold/datafiles/internal";
import { readLabels } from "./arrays/labels.js";
import { tableOptionIn, type DataOptions, type Opened, type Request, type Source } from "./data.js";

/** Opens a source, and any file of labels. `caller` opens each error where there is no `name`. */
export async function openSource(
  source: Source,
  options: DataOptions,
  caller: string,
): Promise<[Opened, Request]> {
  const { name = caller, label, formats } = options;
  const request: Request =
    typeof label === "object"
      ? {
          ...options,
          name,
          label: undefined,
          labelFile: () => readLabels(label, "the file of labels", formats),
        }
      : { ...options, name, label };
  if ((source as { X?: unknown })?.X) return [source as Opened, request];
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : (source as Bytes);
  // A sparse ARFF file can be read as a table too, and must be where its columns are a table's.
  const asTable =
    options.model?.input?.format === "table" ||
    tableOptionIn(options) !== undefined ||
    Boolean(options.ignore?.length);
  const charset = typeof source === "string" ? "utf-8" : options.charset;
  const file = await openBytes(bytes, name, { formats, charset, asTable });
  request.charset = charset;
  if (request.labelFile && file instanceof Uint8Array)
    throw new Error(`${name}: a table's label is one of its columns, and cannot be a file.`);
  return [file, request];
}
