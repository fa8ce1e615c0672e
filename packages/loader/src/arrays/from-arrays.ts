import { UnclearLabelError, type Variables } from "@tenfold/datafiles";
import { reading } from "@tenfold/datafiles/internal";
import { assertFinite, Tensor } from "@tenfold/tensor-core";
import { needsLabels, type Examples, type Request } from "../data.js";
import { fromMatrix } from "../from-table.js";
import { chooseVariables, type Choice } from "./choose-variables.js";
import { fromSparse } from "./from-sparse.js";
import { areClasses, isColumn } from "./labels.js";
import { contentsOf, hasLabelName } from "./names.js";

const FORMATS: Record<string, string | undefined> = { IDX: "idx", NPY: "numpy", NPZ: "numpy" };

/** Examples from a file of arrays. The labels are a variable, another file, or a column of its one matrix. */
export async function fromArrays(file: Variables, request: Request): Promise<Examples> {
  const { name, label, model } = request;
  const format = FORMATS[file.format] ?? "mat";
  const outside = await request.labelFile?.(file);
  const { sparse } = file;
  if (sparse) return reading(name, async () => fromSparse(file, sparse, request, outside));
  const matrix = outside || format === "idx" ? undefined : tableIn(file, request);
  if (matrix) return { ...fromMatrix(matrix, request), format };

  const given = outside ?? (label === undefined || label === false ? undefined : String(label));
  const choice = await reading(name, async () =>
    checked(file, request, () => chooseVariables(file, given, model?.inputs)),
  );
  const { features } = choice;
  const labels = label === false ? undefined : choice.labels;
  const { X, image } = toRows(choice);
  const y = labels && areClasses(labels) ? labels.values : [];
  const taken = `The examples are ${features.name}${labels ? `, and the labels ${labels.name}` : ""}.`;
  const notes = outside ? [`The labels are in ${outside.name}.`] : isLone(file) ? [] : [taken];
  if (format === "idx" && X.dtype === "uint8")
    return { X: toFractions(X), y, image, format, notes: [...notes, "Its bytes are scaled to 0–1."] };
  assertFinite(X, `${name}: ${features.name}`);
  return { X, y, image, format, notes };
}

/** One array, and nothing that might be its labels. */
export function isLone({ variables, texts, refused, sparse }: Variables): boolean {
  if (sparse) return ![...variables, ...texts].some(hasLabelName);
  const arrays = variables.filter((variable) => variable.tensor.data.length > 1 || hasLabelName(variable));
  return (
    arrays.length === 1 &&
    ![...texts, ...refused].some((other) => hasLabelName(other) || /^x$/i.test(other.name)) &&
    texts.every(({ strings }) => strings.length !== arrays[0].tensor.rows)
  );
}

/** A file's one matrix, unless it holds just the model's inputs. */
function tableIn(file: Variables, { label, model }: Request): Tensor | undefined {
  const matrix = isLone(file)
    ? file.variables.find(({ tensor }) => tensor.data.length > 1)?.tensor
    : undefined;
  if (matrix?.shape.length !== 2) return undefined;
  if (label !== undefined && label !== false) return isColumn(label) ? matrix : undefined;
  if (!model || matrix.columns === model.inputs + 1) return matrix;
  return [...matrix.shape, matrix.data.length].includes(model.inputs) ? undefined : matrix;
}

function checked(file: Variables, request: Request, choose: () => Choice): Choice {
  const { label, ignore, optionalLabel } = request;
  if (ignore?.length) throw new Error("it holds arrays, and only a table has columns to ignore");
  const mayBeFaulty = optionalLabel || label === false;
  // Nothing else may stand in for an X or y that was refused.
  const isNeeded = (name: string): boolean =>
    /^x$/i.test(name) || (label === undefined ? !mayBeFaulty && /^y$/i.test(name) : name === label);
  const lost = file.refused.find(({ name }) => isNeeded(name));
  if (lost) throw new Error(`${lost.name} cannot be read: ${lost.reason}`);

  const choice = choose();
  const { features, labels } = choice;
  if (labels && !areClasses(labels) && !mayBeFaulty)
    throw new UnclearLabelError(`${labels.name} holds measurements or NaN, not classes`);
  if (labels || !needsLabels(request)) return choice;
  if (file.format === "IDX" || file.format === "NPY")
    throw new UnclearLabelError("no file of labels lies beside it");
  throw new UnclearLabelError(`no variable has labels for ${features.name}. ${contentsOf(file)}`);
}

function toRows({ features: { tensor }, axis, count }: Choice): { X: Tensor; image?: Examples["image"] } {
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
