import type { Label } from "@tenfold/classifier";
import { UnclearLabelError, type SparseVariable, type Variables } from "@tenfold/datafiles";
import { Allowance } from "@tenfold/datafiles/internal";
import type { SparseMatrix } from "@tenfold/tensor-core";
import { moveEntries } from "@tenfold/tensor-core/internal";
import { needsLabels, type Examples, type Labels, type Request } from "../data.js";
import { areClasses, isColumn, labelsIn } from "./labels.js";
import { hasLabelName } from "./names.js";
import { splitAttributes } from "./sparse-attributes.js";
import { columnAt, columnOf, type Split } from "./sparse-columns.js";

/** Examples from a LIBSVM, sparse ARFF or SciPy file. They stay sparse, unless they are for a model of pictures. */
export function fromSparse(
  file: Variables,
  variable: SparseVariable,
  request: Request,
  outside?: Labels,
): Examples {
  const { label, ignore, model, optionalLabel } = request;
  if (ignore?.length) throw new Error("it holds a sparse matrix, and only a table has columns to ignore");
  if (variable.matrix.rows === 0) throw new Error("it holds no examples");
  const {
    X,
    labels = outside,
    sparse,
    notes,
  } = variable.attributes
    ? splitAttributes(variable.matrix, variable.attributes, request)
    : variable.firstIndex === undefined
      ? splitScipy(file, variable.matrix, request, outside)
      : splitLibsvm(file, variable, request);
  const fault = X.data.findIndex((value) => !Number.isFinite(value));
  if (fault >= 0)
    throw new Error(`it has ${X.data[fault]} in row ${X.indptr.findIndex((start) => start > fault)}`);

  let y: Label[] = [];
  if (labels && label !== false) {
    if (labels.values.length !== X.rows)
      throw new Error(`it has ${X.rows} rows, but ${labels.name} has ${labels.values.length} labels`);
    if (areClasses(labels)) y = labels.values;
    else if (!optionalLabel)
      throw new UnclearLabelError(`${labels.name} holds measurements or gaps, not classes`);
  } else if (needsLabels(request)) {
    throw new UnclearLabelError(
      "it holds a sparse matrix with no labels, and no file of labels lies beside it",
    );
  }
  if (outside && labels === outside) notes.push(`The labels are in ${outside.name}.`);
  const isPictures = model?.input?.image && X.columns === model.inputs;
  if (isPictures) new Allowance().take(X.shape);
  const format = file.format === "NPZ" ? "numpy" : file.format.toLowerCase();
  return { X: isPictures ? X.toDense() : X, y, format, sparse, notes };
}

function splitLibsvm(
  file: Variables,
  { matrix, firstIndex = 1 }: SparseVariable,
  { label, model }: Request,
): Split {
  if (label && !/^(y|label|target|class|first|1)$/i.test(String(label)))
    throw new UnclearLabelError(`it has no column "${label}": a LIBSVM file's label opens each line`);
  const [labels] = labelsIn(file, () => true);
  if (!model) return { X: matrix, labels, sparse: { firstIndex }, notes: [] };

  // The file states neither its width nor its first index, and may lack the features that would show them.
  const trained = model.input?.sparse?.firstIndex;
  if (trained === undefined && matrix.columns > model.inputs) return { X: matrix, labels, notes: [] };
  const shift = firstIndex - (trained ?? firstIndex);
  const X = moveEntries(matrix, model.inputs, (j) => (j + shift < model.inputs ? j + shift : -1));
  const lost = matrix.data.length - X.data.length;
  const notes =
    lost > 0 ? [`Left out ${lost} of its values, whose indices the training file did not have.`] : [];
  return { X, labels, notes };
}

/** The labels are another file, another array of the archive, or a column. */
function splitScipy(
  file: Variables,
  matrix: SparseMatrix,
  { label, model }: Request,
  outside?: Labels,
): Split {
  if (outside) return { X: matrix, notes: [] };
  const hasSpare = model && matrix.columns === model.inputs + 1;
  const wanted = label && isColumn(label) ? label : hasSpare ? model.input?.sparse?.label : undefined;
  if (wanted !== undefined && (!model || hasSpare)) {
    const column = columnAt(wanted, matrix.columns);
    return {
      X: moveEntries(matrix, matrix.columns - 1, (j) => (j === column ? -1 : j - Number(j > column))),
      labels: { name: `column ${column + 1}`, values: Array.from(columnOf(matrix, column)) },
      sparse: { label: column + 1 },
      notes: [`The label is column ${column + 1} of ${matrix.columns}.`],
    };
  }
  const isNamed = label && !isColumn(label);
  const labels = labelsIn(file, hasLabelName).find((list) =>
    isNamed ? list.name === label : hasLabelName(list),
  );
  if (isNamed && !labels) throw new UnclearLabelError(`it has no list of labels called "${label}"`);
  return { X: matrix, labels, notes: labels ? [`The labels are ${labels.name}.`] : [] };
}
