import { UnclearLabelError, type Variable, type Variables } from "@tenfold/datafiles";
import { formatShape } from "@tenfold/tensor-core";
import type { Labels } from "../data.js";
import { areClasses, isVector, labelsIn } from "./labels.js";
import { contentsOf, hasFeatureName, hasLabelName, partOf, type Named, type Part } from "./names.js";

export interface Choice {
  features: Variable;
  /** Examples lie along the first axis, or along the last as MATLAB's toolboxes keep them, or there is one. */
  axis: "first" | "last" | "single";
  count: number;
  labels?: Labels;
}

/** A variable's name, or the labels from another file. */
type Given = string | Labels | undefined;

/** A cell array may hold thousands of variables, and every pair of them is tried. */
const MOST_VARIABLES = 200;

/** Picks X, and y where a variable fits it. `inputs` is given where there is a model. */
export function chooseVariables(file: Variables, given: Given, inputs?: number): Choice {
  const lists = candidateLabels(file, given).slice(0, MOST_VARIABLES);
  const arrays = file.variables.filter(({ name, tensor }) => tensor.data.length > 0 && name !== given);
  const isLabel = (variable: Variable): boolean =>
    hasLabelName(variable) && lists.some(({ name }) => name === variable.name);
  let choices = arrays
    .slice(0, MOST_VARIABLES)
    .filter((variable) => !isLabel(variable))
    .flatMap((features) => layoutsOf(features, inputs))
    .flatMap((choice) => [
      choice,
      ...lists.filter((list) => fits(list, choice, given)).map((labels) => ({ ...choice, labels })),
    ]);
  if (choices.length === 0) throw new Error(`it holds no examples. ${contentsOf(file)}`);
  for (const test of preferences(given, inputs)) if (choices.some(test)) choices = choices.filter(test);

  const rivals = [...new Set(choices.map(({ labels }) => labels?.name))];
  if (rivals.length > 1)
    throw new UnclearLabelError(`it is unclear which variable is the label: ${rivals.join(" or ")} could be`);
  const [chosen] = choices.sort((a, b) => b.features.tensor.data.length - a.features.tensor.data.length);
  const { features } = chosen;
  const meant = lists.find(
    (list) => given !== undefined || (hasLabelName(list) && partOf(list) === partOf(features)),
  );
  if (meant && !chosen.labels) {
    throw new Error(
      `${features.name} is ${formatShape(features.tensor.shape)}, but ${meant.name} has ${meant.values.length} labels`,
    );
  }
  return chosen;
}

function candidateLabels(file: Variables, given: Given): Labels[] {
  if (typeof given === "object") return [given];
  if (given === undefined) {
    const repeats = (list: Labels): boolean =>
      areClasses(list) && new Set(list.values).size <= list.values.length / 2;
    return labelsIn(file, hasLabelName).filter((list) => hasLabelName(list) || repeats(list));
  }
  const isGiven = ({ name }: Named): boolean => name === given;
  const lists = labelsIn(file, isGiven).filter(isGiven);
  if (lists.length === 0)
    throw new UnclearLabelError(`it has no list of labels called "${given}". ${contentsOf(file)}`);
  return lists;
}

function layoutsOf(features: Variable, inputs?: number): Choice[] {
  const { shape, data } = features.tensor;
  const layouts: Choice[] = [
    { features, axis: "first", count: shape[0] ?? 1 },
    { features, axis: "last", count: shape.at(-1) ?? 1 },
  ];
  return data.length === inputs ? [...layouts, { features, axis: "single", count: 1 }] : layouts;
}

function fits(labels: Labels, { features, count }: Choice, given: Given): boolean {
  const samePart = given !== undefined || [partOf(features), undefined].includes(partOf(labels));
  return samePart && labels.name !== features.name && labels.values.length === count;
}

/** In order of weight. Each narrows the choices, unless none would be left. */
function preferences(given: Given, inputs?: number): ((choice: Choice) => boolean)[] {
  // Training takes a file's training part, and a model its test part.
  const usual: Part[] = inputs === undefined ? ["train", undefined] : ["test", undefined, "train"];
  const parts = typeof given === "string" ? [partOf({ name: given })] : usual;
  return [
    ({ labels }) => given === undefined || labels !== undefined,
    ({ features, count }) => features.tensor.data.length / count === inputs,
    ({ features }) => hasFeatureName(features),
    ({ features }) => !isVector(features.tensor),
    ...parts.map(
      (part) =>
        ({ features }: Choice) =>
          partOf(features) === part,
    ),
    ({ labels }) => labels !== undefined && hasLabelName(labels),
    ({ labels }) => labels !== undefined,
    ({ labels, features }) => labels !== undefined && partOf(labels) === partOf(features),
    ({ features }) => /^x$/i.test(features.name),
    ({ features, axis }) => axis === (isStackOfSquares(features.tensor.shape) ? "last" : "first"),
  ];
}

/** With nothing else to go by, 28×28×500 is 500 pictures. */
function isStackOfSquares(shape: readonly number[]): boolean {
  return shape.length > 2 && shape[0] === shape[1] && shape[1] !== shape[2];
}
