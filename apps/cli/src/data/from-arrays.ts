import { existsSync } from "node:fs";
import { reading, splitMatrix, UnclearLabelError, type Variables } from "@tenfold/datafiles";
import { assertFinite, Tensor } from "@tenfold/tensor-core";
import { chooseVariables, type Choice } from "./choose-variables.js";
import { fromTable } from "./from-table.js";
import type { DataOptions, Examples, Target } from "./input.js";
import { labelFileBeside, readLabelFile } from "./label-file.js";
import { areClasses } from "./labels.js";
import { contentsOf, hasLabelName } from "./names.js";

const FORMATS: Record<string, string | undefined> = { IDX: "idx", NPY: "numpy", NPZ: "numpy" };

/** Examples from a file of arrays. The labels are a variable, another file, or a column of its one matrix. */
export async function fromArrays(
  path: string,
  file: Variables,
  options: DataOptions,
  target?: Target,
): Promise<Examples> {
  const format = FORMATS[file.format] ?? "mat";
  const labelPath = labelPathFor(path, file, options.label);
  const matrix =
    labelPath === undefined && format !== "idx" ? tableIn(file, options.label, target) : undefined;
  if (matrix)
    return { ...(await fromTable(path, (wishes) => splitMatrix(matrix, wishes), options, target)), format };

  const given = labelPath === undefined ? options.label : await readLabelFile(labelPath);
  const choice = await reading(path, async () =>
    checked(file, options, () => chooseVariables(file, given, target?.inputs)),
  );
  const { features, labels } = choice;
  const { X, image } = toRows(choice);
  const y = labels && areClasses(labels) ? labels.values : undefined;
  const taken = `The examples are ${features.name}${labels ? `, and the labels ${labels.name}` : ""}.`;
  const notes = labelPath !== undefined ? [`The labels are in ${labelPath}.`] : isLone(file) ? [] : [taken];
  if (format === "idx" && X.dtype === "uint8")
    return { X: toFractions(X), y, image, format, notes: [...notes, "Its bytes are scaled to 0–1."] };
  assertFinite(X, `${path}: ${features.name}`);
  return { X, y, image, format, notes };
}

/** One array, and nothing that might be its labels. */
function isLone({ variables, texts, refused }: Variables): boolean {
  const arrays = variables.filter((variable) => variable.tensor.data.length > 1 || hasLabelName(variable));
  return (
    arrays.length === 1 &&
    ![...texts, ...refused].some((other) => hasLabelName(other) || /^x$/i.test(other.name)) &&
    texts.every(({ strings }) => strings.length !== arrays[0].tensor.rows)
  );
}

function labelPathFor(path: string, file: Variables, label?: string): string | undefined {
  if (label === undefined) return file.format in FORMATS && isLone(file) ? labelFileBeside(path) : undefined;
  if ([...file.variables, ...file.texts, ...file.refused].some(({ name }) => name === label))
    return undefined;
  return !isColumn(label) && (/[./\\]|ubyte/.test(label) || existsSync(label)) ? label : undefined;
}

function isColumn(label: string): boolean {
  return /^(\d+|first|last)$/.test(label);
}

/** A file's one matrix, unless it holds just the model's inputs. */
function tableIn(file: Variables, label?: string, target?: Target): Tensor | undefined {
  const matrix = isLone(file)
    ? file.variables.find(({ tensor }) => tensor.data.length > 1)?.tensor
    : undefined;
  if (matrix?.shape.length !== 2) return undefined;
  if (label !== undefined) return isColumn(label) ? matrix : undefined;
  if (!target || matrix.columns === target.inputs + 1) return matrix;
  return [...matrix.shape, matrix.data.length].includes(target.inputs) ? undefined : matrix;
}

function checked(
  file: Variables,
  { label, labels: need, ignore }: DataOptions,
  choose: () => Choice,
): Choice {
  if (ignore?.length) throw new Error("--ignore is for tables, and this file holds arrays");
  const required = need !== "optional";
  // Nothing else may stand in for an X or y that was refused.
  const isNeeded = (name: string): boolean =>
    /^x$/i.test(name) || (label === undefined ? required && /^y$/i.test(name) : name === label);
  const lost = file.refused.find(({ name }) => isNeeded(name));
  if (lost) throw new Error(`${lost.name} cannot be read: ${lost.reason}`);

  const choice = choose();
  const { features, labels } = choice;
  if (!required || (labels && areClasses(labels))) return choice;
  if (labels) throw new UnclearLabelError(`${labels.name} holds measurements or NaN, not classes`);
  if (file.format === "IDX" || file.format === "NPY")
    throw new UnclearLabelError("no file of labels lies beside it");
  throw new UnclearLabelError(`no variable has labels for ${features.name}. ${contentsOf(file)}`);
}

function toRows({ features: { tensor }, axis, count }: Choice): Pick<Examples, "X" | "image"> {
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
