import { conformPictures, describePictures, type ImageLayout, type Pictures } from "@tenfold/classifier";
import { explained, OptionError, reading } from "@tenfold/datafiles/internal";
import { toMatrix } from "@tenfold/tensor-core";
import { fromArrays } from "./arrays/from-arrays.js";
import { alignLabels, noteLoneLabels } from "./check-labels.js";
import {
  needsLabels,
  tableOptionIn,
  type Data,
  type DataOptions,
  type Examples,
  type Opened,
  type Request,
  type Source,
} from "./data.js";
import { fromTable } from "./from-table.js";
import { openSource } from "./open-source.js";

/** X and y from a file of any format: to train on or, given `model`, in the form that the model was trained on. */
export async function readData(source: Source, options: DataOptions = {}): Promise<Data> {
  return dataIn(...(await openSource(source, options, "readData")));
}

export async function dataIn(file: Opened, request: Request): Promise<Data> {
  const examples = await examplesIn(file, request);
  const { name, model, optionalLabel } = request;
  if (model) return reading(name, async () => conformed(examples, model, optionalLabel));
  const { y, format, encoding, sparse, table, notes } = examples;
  if (needsLabels(request)) noteLoneLabels(y, notes);
  const input = { format, table: encoding, sparse, image: picturesIn(examples) };
  return {
    get X() {
      return examples.X;
    },
    y,
    input,
    notes,
    table,
  };
}

async function examplesIn(file: Opened, request: Request): Promise<Examples> {
  if (file instanceof Uint8Array) return fromTable(file, request);
  const option = tableOptionIn(request);
  if (option)
    throw explained(request.name, new OptionError(`it holds arrays, and the option ${option} is for tables`));
  if ("variables" in file) return fromArrays(file, request);
  const { X, y = [], image, format = "arrays" } = file;
  const { name, label, ignore } = request;
  if (ignore?.length) throw new Error(`${name}: it holds arrays, and only a table has columns to ignore.`);
  return { X: toMatrix(X, `${name}: X`), y: label === false ? [] : Array.from(y), image, format, notes: [] };
}

function conformed(
  examples: Examples,
  { inputs, input = {}, classes }: NonNullable<Request["model"]>,
  optionalLabel?: boolean,
): Data {
  if (examples.X.columns !== inputs) {
    const [own, wanted] = [spell(examples.X.columns, examples.image), spell(inputs, input.image)];
    throw new Error(`each example has ${own}, but the model takes ${wanted}`);
  }
  const { X, notes: changes } = input.image
    ? conformPictures({ ...examples, X: toMatrix(examples.X, "X") }, input.image, input.format)
    : { X: examples.X, notes: [] };
  const notes = [...examples.notes, ...changes];
  const image = input.image ?? picturesIn(examples);
  if (image && !input.image)
    notes.push(
      "The model does not record its pictures' pixel order and scale, so these are taken as they are.",
    );
  const y = classes ? alignLabels(examples.y, { classes, image, optionalLabel }, notes) : examples.y;
  return { X, y, input: { ...input, image }, notes, kept: examples.kept, blankRows: examples.blankRows };
}

function picturesIn(examples: Examples): Pictures | undefined {
  const { encoding } = examples;
  if (
    encoding &&
    ("version" in encoding ||
      encoding.columns.some(({ role, categories }) => role === "feature" && categories))
  )
    return undefined;
  const { X } = examples;
  return "indptr" in X ? undefined : describePictures({ ...examples, X });
}

function spell(count: number, image?: ImageLayout): string {
  return `${count} values${image ? ` (${image.width}×${image.height} pixels, stored by ${image.order})` : ""}`;
}
