import { isSafetensors, loadModel, type ImageLayout, type Label, type Model } from "@tenfold/classifier";
import type { Variables } from "@tenfold/datafiles";
import { tally } from "@tenfold/datafiles/internal";
import type { NumericArray, Tensor } from "@tenfold/tensor-core";
import type { Data, DataOptions, Opened, Request, Source } from "./data.js";
import { openSource } from "./open-source.js";
import { dataIn } from "./read-data.js";
import { summariseColumns, type ColumnSummary } from "./summarise-columns.js";

export interface Summary {
  name: string;
  shape: readonly number[];
  dtype: string;
  /** Null for text. JSON also makes null of a sum that is not finite. */
  sum: number | null;
  min?: number;
  max?: number;
  nan?: number;
  /** For text, the first few strings. */
  first?: readonly string[];
}

export interface Inspection {
  format: string;
  /** Every array of a file of arrays, and otherwise X and y. */
  variables: Summary[];
  refused: Variables["refused"];
  columns?: ColumnSummary[];
  classes?: { label: Label; count: number }[];
  /** For a model file, whose `variables` are its layers. `sizes` counts the inputs, and then each layer's units. */
  model?: Pick<Model, "kind" | "activation" | "output" | "classes" | "threshold"> & {
    sizes: number[];
    image?: ImageLayout;
  };
  notes: string[];
}

/** What a data or model file holds, whether or not its label is clear. */
export async function inspectData(source: Source, options: DataOptions = {}): Promise<Inspection> {
  return inspectionOf(...(await openSource(source, options, "inspectData")));
}

export async function inspectionOf(file: Opened, given: Request): Promise<Inspection> {
  const request = { ...given, optionalLabel: true };
  if (file instanceof Uint8Array) {
    if (isSafetensors(file)) return inspectModel(loadModel(file, request.name));
    const data = await dataIn(file, request);
    return { format: "table", ...split(data), columns: summariseColumns(data.input) };
  }
  if (!("variables" in file)) return { format: "arrays", ...split(await dataIn(file, request)) };
  const variables = [
    ...(file.sparse ? [summarise(file.sparse.name, file.sparse.matrix)] : []),
    ...file.variables.map(({ name, tensor, dtype }) => summarise(name, tensor, dtype)),
    ...file.texts.map(({ name, strings }) => summariseText(name, strings)),
  ];
  // A file of arrays need hold no examples at all, so they are looked for only if an option speaks of them.
  const chosen = request.label || request.ignore?.length ? split(await dataIn(file, request)) : { notes: [] };
  return { format: file.format, ...chosen, variables, refused: file.refused };
}

function inspectModel({
  kind,
  activation,
  output,
  classes,
  threshold,
  inputs,
  layers,
  input,
}: Model): Inspection {
  const variables = layers.flatMap(({ weights, bias }, l) => [
    summarise(`layers.${l}.weights`, weights),
    summarise(`layers.${l}.bias`, bias),
  ]);
  const sizes = [inputs, ...layers.map(({ bias }) => bias.rows)];
  const image = input.image && {
    width: input.image.width,
    height: input.image.height,
    order: input.image.order,
  };
  const model = { kind, activation, output, classes, threshold, sizes, image };
  return { format: "model", model, variables, refused: [], columns: summariseColumns(input), notes: [] };
}

function split({ X, y, notes }: Omit<Data, "input">): Omit<Inspection, "format"> {
  if (y.length === 0) return { variables: [summarise("X", X)], refused: [], notes };
  const classes = [...tally(y)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([value, rows]) => ({ label: value, count: rows }));
  const labels =
    typeof y[0] === "string"
      ? summariseText("y", y as string[])
      : summarise("y", { data: Float64Array.from(y as number[]), shape: [y.length], dtype: "float64" });
  return { variables: [summarise("X", X), labels], refused: [], notes, classes };
}

function summarise(
  name: string,
  tensor: Pick<Tensor, "data" | "shape"> & { dtype?: string },
  dtype = tensor.dtype ?? "sparse",
): Summary {
  return { name, shape: tensor.shape, dtype, ...statistics(tensor.data) };
}

function statistics(data: NumericArray): Pick<Summary, "sum" | "min" | "max" | "nan"> {
  let [sum, min, max, nan] = [0, Infinity, -Infinity, 0];
  // Summing by blocks keeps the rounding error of millions of values near that of a thousand.
  for (let start = 0; start < data.length; start += 1024) {
    const end = Math.min(start + 1024, data.length);
    let block = 0;
    for (let i = start; i < end; i++) {
      const value = data[i];
      block += value;
      if (value < min) min = value;
      if (value > max) max = value;
      if (Number.isNaN(value)) nan++;
    }
    sum += block;
  }
  return nan === data.length ? { sum, nan } : { sum, min, max, nan };
}

function summariseText(name: string, strings: readonly string[]): Summary {
  return { name, shape: [strings.length], dtype: "text", sum: null, first: strings.slice(0, 3) };
}
