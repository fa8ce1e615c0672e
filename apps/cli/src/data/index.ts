import type { Label } from "@tenfold/classifier";
import { readCsv, reading, UnclearLabelError } from "@tenfold/datafiles";
import { COURSE_IMAGE, courseDigits } from "@tenfold/datasets-digits";
import { UsageError } from "../exit.js";
import { note } from "../terminal/output.js";
import { conformImages } from "./conform.js";
import { fromArrays } from "./from-arrays.js";
import { fromTable } from "./from-table.js";
import { inputOf, type Data, type DataOptions, type Examples, type Input, type Target } from "./input.js";
import { openFile } from "./open.js";
import { describeImages } from "./pixels.js";

export type { Data, DataOptions, Input } from "./input.js";
export { inputOf } from "./input.js";
export { readBytes } from "./open.js";

export type LabelledData = Data & { y: Label[] };
type Labelled = DataOptions & { labels?: "required" };

/** The inputs of the course's network, for weights that come without a description. */
export const COURSE_INPUT: Input = { image: COURSE_IMAGE };

/** Features and labels from a path or `course`, with the description of them that a model keeps. */
export function loadData(source: string, options?: Labelled): Promise<LabelledData>;
export function loadData(source: string, options: DataOptions): Promise<Data>;
export async function loadData(source: string, options: DataOptions = {}): Promise<Data> {
  const examples = await readExamples(source, options);
  const { X, y, format, table } = examples;
  report(source, examples);
  return { X, y, input: { format, table, image: describeImages(examples) } };
}

/** The same for a model that exists: X comes in its columns, pixel order and scale, or not at all. */
export function loadDataFor(target: Target, source: string, options?: Labelled): Promise<LabelledData>;
export function loadDataFor(target: Target, source: string, options: DataOptions): Promise<Data>;
export async function loadDataFor(target: Target, source: string, options: DataOptions = {}): Promise<Data> {
  const { inputs } = target;
  const input = inputOf(target);
  const examples = await readExamples(source, { ...options, ignore: undefined }, target);
  const X = await reading(source, async () => {
    const { X, image } = examples;
    if (X.columns === inputs) return input.image ? conformImages(examples, input.image, input) : X;
    const spell = (count: number, layout?: Input["image"]): string =>
      layout
        ? `${count} values (${layout.width}×${layout.height} pixels, stored by ${layout.order})`
        : `${count} values`;
    throw new Error(
      `each example has ${spell(X.columns, image)}, but the model takes ${spell(inputs, input.image)}`,
    );
  });
  report(source, examples);
  return { X, y: examples.y, input: { ...input, image: input.image ?? describeImages(examples) } };
}

async function readExamples(source: string, options: DataOptions, target?: Target): Promise<Examples> {
  if (source === "course") {
    const { X, y, image } = await courseDigits();
    return { X, y: [...y], image, format: "mat", notes: [] };
  }
  try {
    const file = await openFile(source);
    return await (file instanceof Uint8Array
      ? fromTable(source, (wishes) => readCsv(file, wishes), options, target)
      : fromArrays(source, file, options, target));
  } catch (error) {
    return askForLabel(error);
  }
}

/** Rethrows an error, as a wrong call if --label would mend it. */
export function askForLabel(cause: unknown): never {
  if (!(cause instanceof UnclearLabelError)) throw cause;
  throw new UsageError(`${cause.message} Name the label with --label.`, { cause });
}

function report(source: string, { notes }: Examples): void {
  for (const line of notes) note(`${source}: ${line}`);
}
