// Float64 tensors `layers.N.weights` and `layers.N.bias`, and the metadata that `saveModel` lists. Version 2 differs
// from 1 in `threshold`, and in `input`, which may fill gaps and encode dates and text: version 1 would misread those.
// Every later release must open both: the command's test/fixtures holds files of each version.
import CRC32 from "crc-32";
import { Model, type ModelParts } from "./model.js";
import {
  bytesOf,
  encodeSafetensors,
  isSafetensors,
  openSafetensors,
  type Safetensors,
} from "./safetensors.js";

const FORMAT = "tenfold";
const VERSION = 2;

/** The model as a safetensors file. */
export function saveModel(model: Model): Uint8Array<ArrayBuffer> {
  const tensors = new Map(
    model.layers.flatMap(({ weights, bias }, l) => [
      [`layers.${l}.weights`, weights],
      [`layers.${l}.bias`, bias],
    ]),
  );
  const metadata = {
    format: FORMAT,
    version: String(VERSION),
    kind: model.kind,
    activation: model.activation,
    output: model.output,
    classes: JSON.stringify(model.classes),
    input: JSON.stringify(model.input),
    ...(model.farColumns.length > 0 && { far_columns: JSON.stringify(model.farColumns) }),
    ...(model.threshold !== undefined && { threshold: String(model.threshold) }),
    ...(model.lambda !== undefined && { lambda: String(model.lambda) }),
  };
  return encodeSafetensors({ metadata: { ...metadata, crc32: checksum({ metadata, tensors }) }, tensors });
}

/** Opens a saved model. It runs no code from the file, and refuses a damaged one. `name` opens each error. */
export function loadModel(file: Uint8Array | ArrayBuffer, name = "loadModel: the file"): Model {
  if (typeof file === "string") throw new TypeError("loadModel takes a file's bytes, not its name.");
  const bytes = ArrayBuffer.isView(file) ? bytesOf(file) : new Uint8Array(file);
  const foreign = `${name} is not a Tenfold model.`;
  if (!isSafetensors(bytes)) throw new TypeError(foreign);
  const unlessDamaged = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch (cause) {
      throw new Error(`${name} is damaged: ${(cause as Error).message.replace(/\.$/, "")}.`, { cause });
    }
  };

  const { metadata: saved, readTensors } = unlessDamaged(() => openSafetensors(bytes));
  if (saved?.format !== FORMAT) throw new TypeError(foreign);
  if (Number(saved.version) > VERSION) {
    throw new RangeError(
      `${name} has format version ${saved.version}, which needs a later release of Tenfold.`,
    );
  }
  return unlessDamaged(() => {
    const { crc32, ...metadata } = saved;
    const tensors = readTensors();
    if (crc32 !== checksum({ metadata, tensors })) throw new Error("its content does not match its checksum");
    const layers = Array.from({ length: tensors.size / 2 }, (_, l) => ({
      weights: tensors.get(`layers.${l}.weights`),
      bias: tensors.get(`layers.${l}.bias`),
    }));
    const { kind, activation, output, classes, input, far_columns: far = "[]" } = metadata;
    const parts = {
      kind,
      activation,
      output,
      layers,
      classes: JSON.parse(classes),
      input: JSON.parse(input),
      farColumns: JSON.parse(far),
      threshold: metadata.threshold === undefined ? undefined : Number(metadata.threshold),
      lambda: metadata.lambda === undefined ? undefined : Number(metadata.lambda),
    };
    return new Model(parts as ModelParts);
  });
}

/** Covers the content in the order of its names, so that another safetensors writer may lay it out its own way. */
function checksum({ metadata, tensors }: Safetensors): string {
  const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);
  let crc = CRC32.str(JSON.stringify(Object.entries(metadata).sort(byName)));
  for (const [name, { shape, data }] of [...tensors].sort(byName)) {
    crc = CRC32.buf(bytesOf(data), CRC32.str(JSON.stringify([name, shape]), crc));
  }
  return (crc >>> 0).toString(16).padStart(8, "0");
}
