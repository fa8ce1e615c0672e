import { sizeOf, UnclearLabelError, type Variable, type Variables } from "@tenfold/datafiles";
import { formatShape, type Tensor } from "@tenfold/tensor-core";
import { areClasses, hasLabelName, isVector, labelsIn, wordsOf, type Labels } from "./labels.js";

/** Examples lie along the first axis, or along the last as MATLAB's toolboxes keep them. */
export type Axis = "first" | "last" | "single";

export interface Choice {
  features: Variable;
  axis: Axis;
  labels?: Labels;
}

interface Wishes {
  /** The name of the labels, or the labels from another file. */
  label?: string | Labels;
  /** The model's number of inputs, if there is a model. */
  width?: number;
}

/** A cell array may hold thousands of variables, and every pair of them is tried. */
const MOST_VARIABLES = 200;

export function countAlong({ shape }: Tensor, axis: Axis): number {
  return axis === "single" ? 1 : (shape.at(axis === "first" ? 0 : -1) ?? 1);
}

const partOf = ({ name }: { name: string }): string =>
  wordsOf(name)
    .find((word) => /^(train|test|val)/.test(word))
    ?.slice(0, 3) ?? "";
const hasFeatureName = ({ name }: Variable): boolean =>
  wordsOf(name).some((word) => /^(x|data|fea(tures)?|images?|inputs?|meas)$/.test(word));

/** Picks X, and y where a variable fits it. Training takes a file's training part, and a model its test part. */
export function chooseVariables(file: Variables, { label, width }: Wishes): Choice {
  const named = (variable: { name: string }): boolean =>
    typeof label === "string" ? variable.name === label : hasLabelName(variable);
  const labels = (typeof label === "object" ? [label] : labelsIn(file, named))
    .filter((list) =>
      label === undefined ? named(list) || repeats(list) : typeof label === "object" || named(list),
    )
    .slice(0, MOST_VARIABLES);
  if (typeof label === "string" && labels.length === 0) {
    throw new UnclearLabelError(`it has no list of labels called "${label}". ${contentsOf(file)}`);
  }

  const arrays = file.variables.filter(
    (variable) =>
      variable.tensor.data.length > 0 &&
      (typeof label === "object" || !named(variable) || file.variables.length + file.texts.length === 1),
  );
  let choices = arrays.slice(0, MOST_VARIABLES).flatMap((features) =>
    (["first", "last", "single"] as const).flatMap((axis): Choice[] => {
      if (axis === "single" && features.tensor.data.length !== width) return [];
      const fitting = labels.filter(
        (list) => list.name !== features.name && list.values.length === countAlong(features.tensor, axis),
      );
      return [{ features, axis }, ...fitting.map((list) => ({ features, axis, labels: list }))];
    }),
  );
  if (choices.length === 0) throw new Error(`it holds no examples. ${contentsOf(file)}`);

  const prefer = (test: (choice: Choice) => boolean): void => {
    if (choices.some(test)) choices = choices.filter(test);
  };
  if (label !== undefined) prefer((choice) => choice.labels !== undefined);
  prefer(({ features, axis }) => sizeOf(features.tensor.shape) / countAlong(features.tensor, axis) === width);
  prefer(({ features }) => hasFeatureName(features));
  prefer(({ features }) => !isVector(features.tensor));
  choices = choices.filter(
    (choice) =>
      label !== undefined || !choice.labels || [partOf(choice.features), ""].includes(partOf(choice.labels)),
  );
  if (typeof label === "string") prefer(({ features }) => partOf(features) === partOf({ name: label }));
  else
    for (const part of width === undefined ? ["tra", ""] : ["tes", "", "tra"])
      prefer(({ features }) => partOf(features) === part);
  prefer((choice) => choice.labels !== undefined && named(choice.labels));
  prefer((choice) => choice.labels !== undefined);
  prefer((choice) => choice.labels !== undefined && partOf(choice.labels) === partOf(choice.features));
  prefer(({ features }) => /^x$/i.test(features.name));
  // With nothing else to go by, 28×28×500 is 500 pictures.
  prefer(
    ({ axis, features: { tensor } }) =>
      axis ===
      (tensor.shape.length > 2 && tensor.shape[0] === tensor.shape[1] && tensor.shape[1] !== tensor.shape[2]
        ? "last"
        : "first"),
  );

  const rivals = [...new Set(choices.map((choice) => choice.labels?.name))];
  if (rivals.length > 1)
    throw new UnclearLabelError(`it is unclear which variable is the label: ${rivals.join(" or ")} could be`);
  const chosen = choices.reduce((best, choice) =>
    choice.features.tensor.data.length > best.features.tensor.data.length ? choice : best,
  );

  const misfit =
    !chosen.labels &&
    labels.find(
      (list) =>
        label !== undefined ||
        (named(list) &&
          partOf(list) === partOf(chosen.features) &&
          list.name !== chosen.features.name &&
          !/classes/i.test(list.name)),
    );
  if (misfit) {
    const { name, tensor } = chosen.features;
    throw new Error(
      `${name} is ${formatShape(tensor.shape)}, but ${misfit.name} has ${misfit.values.length} labels`,
    );
  }
  return chosen;
}

function repeats(labels: Labels): boolean {
  return areClasses(labels) && new Set(labels.values).size <= labels.values.length / 2;
}

export function contentsOf({ variables, texts, refused }: Variables): string {
  const items = [
    ...refused.map(({ name, reason }) => `${name} (not read: ${reason})`),
    ...variables.map(({ name, tensor }) => `${name} (${formatShape(tensor.shape)})`),
    ...texts.map(({ name }) => `${name} (text)`),
  ];
  return `It has ${items.slice(0, 10).join(", ") || "no variables"}${items.length > 10 ? ` and ${items.length - 10} more` : ""}`;
}
