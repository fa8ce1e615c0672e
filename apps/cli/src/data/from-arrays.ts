import { existsSync } from "node:fs";
import { reading, splitMatrix, UnclearLabelError, type Variables } from "@tenfold/datafiles";
import { assertFinite, Tensor } from "@tenfold/tensor-core";
import { chooseVariables, contentsOf, countAlong, type Choice } from "./choose-variables.js";
import { fromTable } from "./from-table.js";
import type { DataOptions, Examples, Target } from "./input.js";
import { labelFileBeside, readLabelFile } from "./label-file.js";
import { areClasses, hasLabelName } from "./labels.js";

/** Examples from a file of arrays. The labels are a variable, a file beside it, or a column of its one matrix. */
export async function fromArrays(
  path: string,
  file: Variables,
  options: DataOptions,
  target?: Target,
): Promise<Examples> {
  const { label } = options;
  const format = file.format.startsWith("NP") ? "numpy" : file.format === "IDX" ? "idx" : "mat";
  const arrays = file.variables.filter(({ tensor }) => tensor.data.length > 1);
  const isVariable = [...file.variables, ...file.texts, ...file.refused].some(({ name }) => name === label);
  const lone = arrays.length === 1 && !isVariable && ![...file.texts, ...file.refused].some(hasLabelName);
  const isColumn = label !== undefined && lone && /^(\d+|first|last)$/.test(label);
  const beside = label === undefined && lone && format !== "mat" ? labelFileBeside(path) : undefined;
  const labelPath =
    label !== undefined && !isVariable && !isColumn && (/[./\\]|ubyte/.test(label) || existsSync(label))
      ? label
      : beside;
  const outside = labelPath === undefined ? undefined : await readLabelFile(labelPath);

  const choice = await reading(path, async () => {
    // The examples themselves may be what was refused, and nothing must stand in for them.
    const lost = file.refused.find(
      ({ name }) =>
        /^x$/i.test(name) ||
        name === label ||
        (label === undefined && /^y$/i.test(name) && options.labels !== "optional"),
    );
    if (lost) throw new Error(`${lost.name} cannot be read: ${lost.reason}`);
    return chooseVariables(file, { label: outside ?? (isColumn ? undefined : label), width: target?.width });
  });
  const { features, labels } = choice;
  const examples = toRows(choice);
  const scaled = format === "idx" && features.dtype === "uint8";

  const isTable = lone && !labels && format !== "idx" && features.tensor.shape.length === 2;
  if (isTable && (isColumn || examples.X.columns !== target?.width)) {
    return {
      ...(await fromTable(path, (wishes) => splitMatrix(features.tensor, wishes), options, target)),
      format,
    };
  }
  if (options.ignore?.length) throw new Error(`${path}: --ignore is for tables, and this file holds arrays.`);
  if (options.labels !== "optional") {
    const where =
      file.format === "IDX" || file.format === "NPY"
        ? "no file of labels lies beside it"
        : `no variable has labels for ${features.name}. ${contentsOf(file)}`;
    if (!labels) throw new UnclearLabelError(`${path}: ${where}.`);
    if (!areClasses(labels))
      throw new UnclearLabelError(`${path}: ${labels.name} holds measurements or NaN, not classes.`);
  }
  if (!scaled) assertFinite(examples.X, `${path}: ${features.name}`);

  const notes = [
    outside
      ? `The labels are in ${outside.name}.`
      : `The examples are ${features.name}${labels ? `, and the labels ${labels.name}` : ""}.`,
  ];
  if (scaled) notes.push("Its bytes are scaled to 0–1.");
  const y = labels && areClasses(labels) ? labels.values : undefined;
  return { ...examples, X: scaled ? toFractions(examples.X) : examples.X, y, format, notes };
}

function toRows({ features: { tensor }, axis }: Choice): Pick<Examples, "X" | "image"> {
  const count = countAlong(tensor, axis);
  const width = tensor.data.length / count;
  const X = axis === "last" ? tensor.reshape([width, count]).transpose() : tensor.reshape([count, width]);
  const each = { first: tensor.shape.slice(1), last: tensor.shape.slice(0, -1), single: tensor.shape }[axis];
  const sides = each.filter((length) => length > 1);
  return { X, image: sides.length === 2 ? { height: sides[0], width: sides[1], order: "rows" } : undefined };
}

/** Float32 is exact to 6e-8, and half the size. */
function toFractions({ data, shape }: Tensor): Tensor {
  const fractions = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);
  const scaled = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) scaled[i] = fractions[data[i]];
  return new Tensor(scaled, shape);
}
