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
import { featureNames, type Variables } from "@tenfold/datafiles";
import { matFormatOf, readMat, writeMat } from "@tenfold/matfile";
import type { Tensor } from "@tenfold/tensor-core";
import { COURSE_INPUT, inputOf } from "../data/index.js";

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

export async function modelFromMat(bytes: Uint8Array, source: string): Promise<Model> {
  if (!matFormatOf(bytes) && !/\.(mat|gz)$/i.test(source)) {
    throw new Error(`${source} is neither a Tenfold model nor a MATLAB or Octave file of weights.`);
  }
  const file = await readMat(bytes, source);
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
      input: saved ? JSON.parse(saved) : isCourseShaped ? COURSE_INPUT : undefined,
    });
  } catch (cause) {
    throw new Error(`${source}: ${(cause as Error).message}`, { cause });
  }
}

/** The model as a MAT file, with the Octave lines that predict from it. */
export function modelToMat(given: Model): { bytes: Uint8Array; usage: string[] } {
  const model = inCourseForm(given);
  const thetas = toThetas(model);
  const names = thetas.length === 1 ? ["all_theta"] : thetas.map((_, l) => `Theta${l + 1}`);
  const { table } = inputOf(model);
  const bytes = writeMat({
    ...Object.fromEntries(names.map((name, l) => [name, thetas[l]])),
    classes: model.classes as string[] | number[],
    ...(thetas.length > 1 && { activation: model.activation }),
    output: model.output,
    ...(table && { features: featureNames(table) }),
    tenfold_input: JSON.stringify(model.input),
  });
  const usage = names.map((name, l) => {
    const scores = `[ones(size(X, 1), 1) ${l === 0 ? "X" : "A"}] * ${name}'`;
    if (l === names.length - 1) return `[~, p] = max(${scores}, [], 2);`;
    return model.activation === "relu" ? `A = max(0, ${scores});` : `A = 1 ./ (1 + exp(-${scores}));`;
  });
  if (table) usage.unshift("% X needs one column for each of `features`.");
  return { bytes, usage: [...usage, "predictions = classes(p);"] };
}
