import { UnclearLabelError, type Attribute } from "@tenfold/datafiles";
import { listed } from "@tenfold/datafiles/internal";
import type { SparseMatrix } from "@tenfold/tensor-core";
import { moveEntries } from "@tenfold/tensor-core/internal";
import type { Request } from "../data.js";
import { isColumn } from "./labels.js";
import { hasLabelName } from "./names.js";
import { columnAt, columnOf, type Split } from "./sparse-columns.js";

/**
 * X and y from a sparse ARFF file. A nominal attribute becomes a column for each value but its first, which is the
 * one that rows leave out. A model's attributes are matched by name.
 */
export function splitAttributes(
  matrix: SparseMatrix,
  attributes: readonly Attribute[],
  request: Request,
): Split {
  const column = labelAmong(attributes, request);
  const features = request.model?.input?.sparse?.attributes ?? attributes.filter((_, j) => j !== column);
  const places = new Map(attributes.map(({ name }, j) => [name, j]));
  if (places.size < attributes.length) throw new Error("it declares two attributes with one name");
  const starts = new Int32Array(attributes.length).fill(-1);
  let width = 0;
  for (const { name, values } of features) {
    const j = places.get(name);
    if (j === undefined) throw new Error(`it lacks the attribute "${name}", which the model needs`);
    if (JSON.stringify(values) !== JSON.stringify(attributes[j].values))
      throw new Error(
        `its attribute "${name}" must be declared as in training: ${values ? `{${listed(values)}}` : "numeric"}`,
      );
    starts[j] = width;
    width += values ? values.length - 1 : 1;
  }
  const place = (j: number, value: number): number => {
    if (starts[j] < 0 || value === 0) return -1;
    if (Number.isNaN(value))
      throw new Error(
        `its attribute "${attributes[j].name}" has a missing value, which a sparse matrix cannot hold`,
      );
    return attributes[j].values ? starts[j] + value - 1 : starts[j];
  };
  const X = moveEntries(matrix, width, place, (j, value) => (attributes[j].values ? 1 : value));
  if (column === undefined) return { X, sparse: { attributes: features }, notes: [] };

  const { name, values } = attributes[column];
  // Classes such as {0,1} are numbers, as they are in a dense file.
  const classes = values?.every((value) => String(Number(value)) === value) ? values.map(Number) : values;
  return {
    X,
    labels: {
      name: `"${name}"`,
      values: Array.from(columnOf(matrix, column), (value) => classes?.[value] ?? value),
    },
    sparse: { attributes: features, label: name },
    notes: [`The label is attribute "${name}".`],
  };
}

/** The one that is given, or the model's; or else a nominal one that is named like a label, or alone; or the last. */
function labelAmong(attributes: readonly Attribute[], { label, model }: Request): number | undefined {
  const names = attributes.map(({ name }) => name);
  const trained = model?.input?.sparse;
  const wanted = label || (trained?.attributes ? trained.label : undefined);
  if (wanted !== undefined) {
    const lowered = String(wanted).toLowerCase();
    const named = names.includes(String(wanted))
      ? names.indexOf(String(wanted))
      : names.findIndex((name) => name.toLowerCase() === lowered);
    if (named >= 0 && typeof wanted === "string") return named;
    if (wanted === trained?.label) return undefined;
    if (isColumn(wanted)) return columnAt(wanted, names.length);
    throw new UnclearLabelError(`it has no attribute "${wanted}". Its attributes are ${listed(names)}`);
  }
  if (label === false || trained?.attributes) return undefined;
  const nominal = [...attributes.keys()].filter((j) => attributes[j].values);
  const named = nominal.filter((j) => hasLabelName(attributes[j]));
  const likely = [named, nominal].find(({ length }) => length === 1);
  if (likely) return likely[0];
  if (named.length > 1 && !named.includes(names.length - 1))
    throw new UnclearLabelError(
      `it is unclear which attribute is the label: ${listed(named.map((j) => names[j]))} could be`,
    );
  return names.length - 1;
}
