// A model in a MAT file is `all_theta`, or `Theta1`, `Theta2`…, as in the course. Our exports add `classes`,
// `activation`, `output` and `tenfold_input`, so that they come back whole.
import {
  fromThetas,
  inCourseForm,
  toThetas,
  type Label,
  type Model,
  type ModelParts,
} from "@tenfold/classifier";
import type { Encoding, Variables } from "@tenfold/datafiles";
import { featuresOf } from "@tenfold/tabular";
import type { Tensor } from "@tenfold/tensor-core";

/** What weights of the course's shape take, where their file does not say. */
export const COURSE_IMAGE = { width: 20, height: 20, order: "columns" } as const;

const THETA = /^(all_theta|theta\d*)$/i;
const DESCRIPTION = /^(classes|activation|output|features|tenfold_input)$/;

/** Whether a file holds a model and nothing else. */
export function holdsOnlyWeights({ variables, texts, refused }: Variables): boolean {
  const names = [...variables, ...texts, ...refused].map(({ name }) => name);
  return (
    names.some((name) => THETA.test(name)) &&
    names.every((name) => THETA.test(name) || DESCRIPTION.test(name))
  );
}

/** The file's weight matrices, from the first layer on. */
export function thetasIn({ variables, refused }: Variables, source: string): Tensor[] {
  const named = (wanted: string): Tensor | undefined => {
    const matches = ({ name }: { name: string }): boolean => name.toLowerCase() === wanted;
    const unread = refused.find(matches);
    if (unread) throw new Error(`${source}: ${unread.name} cannot be read: ${unread.reason}`);
    return variables.find(matches)?.tensor;
  };
  const layers: Tensor[] = [];
  for (let theta; (theta = named(`theta${layers.length + 1}`));) layers.push(theta);
  const linear = named("all_theta");
  if (linear && layers.length > 0) {
    throw new Error(
      `${source} holds two models, all_theta and Theta1. Save the one to use in a file of its own.`,
    );
  }
  if (layers.length > 1) return layers;
  if (linear) return [linear];
  const binary = named("theta");
  if (binary?.shape.includes(1)) return [binary.reshape([1, binary.data.length])];
  const found = variables.map(({ name }) => name).join(", ") || "no numbers";
  throw new Error(
    `${source} holds ${found}, but weights are all_theta, a vector theta, or Theta1 and Theta2.`,
  );
}

export function modelFromVariables(file: Variables, source: string): Model {
  const thetas = thetasIn(file, source);
  const texts = (wanted: string): readonly string[] | undefined =>
    file.texts.find(({ name }) => name === wanted)?.strings;
  const numbers = file.variables.find(({ name }) => name === "classes")?.tensor.data;
  const saved = texts("tenfold_input")?.[0];
  const isCourseShaped = thetas[0].columns === 401 && thetas[thetas.length - 1].rows === 10;
  try {
    return fromThetas<Label>(thetas, {
      classes: numbers ? Array.from(numbers) : texts("classes"),
      activation: texts("activation")?.[0] as ModelParts["activation"],
      output: texts("output")?.[0] as ModelParts["output"],
      input: saved ? JSON.parse(saved) : isCourseShaped ? { image: COURSE_IMAGE } : undefined,
    });
  } catch (cause) {
    throw new Error(`${source}: ${(cause as Error).message}`, { cause });
  }
}

/** The model as the variables of a MAT file, for `writeMat`. */
export function modelToVariables(given: Model): Record<string, Tensor | string | string[] | number[]> {
  if ((given.threshold ?? 0.5) !== 0.5) {
    throw new RangeError(
      `The course's matrices predict the likelier class, so they cannot keep the model's threshold of ${given.threshold}. Set it to 0.5.`,
    );
  }
  const model = inCourseForm(given);
  const thetas = toThetas(model);
  const table = model.input.table as Encoding | undefined;
  return {
    ...Object.fromEntries(
      thetas.map((theta, l) => [thetas.length > 1 ? `Theta${l + 1}` : "all_theta", theta]),
    ),
    classes: model.classes as string[] | number[],
    ...(thetas.length > 1 && { activation: model.activation }),
    output: model.output,
    ...(table && { features: featuresOf(table).map(({ name }) => name) }),
    tenfold_input: JSON.stringify(model.input),
  };
}
