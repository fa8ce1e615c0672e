// The package's functions, on paths.
import type { Model } from "@tenfold/classifier";
import { readLabels } from "./arrays/labels.js";
import type { Data, DataOptions, FileOptions, Opened, Request } from "./data.js";
import { inspectionOf, type Inspection } from "./inspect-data.js";
import { labelPathFor } from "./node/label-file.js";
import { readBytes } from "./node/read-bytes.js";
import { openSource } from "./open-source.js";
import { dataIn } from "./read-data.js";
import { readModel } from "./read-model.js";

/** `readData` of a file. `label` may be the path of a file of labels, and one that lies beside the file is found. */
export async function openData(path: string, options: DataOptions = {}): Promise<Data> {
  return dataIn(...(await openPath(path, options)));
}

/** `inspectData` of a file. */
export async function inspectFile(path: string, options: DataOptions = {}): Promise<Inspection> {
  return inspectionOf(...(await openPath(path, options)));
}

/** `readModel` of a file. */
export async function openModel(path: string, options: FileOptions = {}): Promise<Model> {
  return readModel(await readBytes(path), { name: path, ...options });
}

async function openPath(path: string, options: DataOptions): Promise<[Opened, Request]> {
  const [file, request] = await openSource(await readBytes(path), options, path);
  request.labelFile ??= async (arrays) => {
    const found = labelPathFor(path, arrays, request.label);
    return found === undefined ? undefined : readLabels(await readBytes(found), found, options.formats);
  };
  return [file, request];
}
