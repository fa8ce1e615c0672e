// DATA and MODEL on the command line: a path, or `course` for what is bundled.
import { fromThetas, type Model } from "@tenfold/classifier";
import { UnclearLabelError, type FileFormat } from "@tenfold/datafiles";
import { OptionError } from "@tenfold/datafiles/internal";
import { bundledWeights, COURSE_IMAGE, courseDigits } from "@tenfold/datasets-digits";
import { readData, type Data, type DataOptions, type Source } from "@tenfold/loader";
import { openData, openModel } from "@tenfold/loader/node";
import type { DateOrder } from "@tenfold/tabular";
import { AmbiguousDateError } from "@tenfold/tabular/internal";
import { UsageError } from "./exit.js";
import { note } from "./terminal/output.js";

/** matfile is loaded only for a file that may need it. */
const formats: FileFormat[] = [async (...file) => (await import("@tenfold/matfile")).matFiles(...file)];

export interface ReadingOptions {
  readonly encoding?: string;
  readonly sheet?: string;
  readonly dates?: DateOrder;
}

export type ColumnOptions = Pick<DataOptions, "ignore" | "categorical" | "numeric" | "text">;

/** The loader's options among a command's. */
export function dataOptions(
  options: ReadingOptions & ColumnOptions & Pick<DataOptions, "label" | "scale" | "keep">,
): DataOptions {
  const { encoding, sheet, dates, label, ignore, categorical, numeric, text, scale, keep } = options;
  return { charset: encoding, sheet, dates, label, ignore, categorical, numeric, text, scale, keep };
}

/** Opens DATA with one of the loader's pairs of functions, and prints what was assumed about it. */
export async function load<Result extends { notes: string[] }>(
  source: string,
  options: DataOptions,
  open: (path: string, options: DataOptions) => Promise<Result>,
  read: (source: Source, options: DataOptions) => Promise<Result>,
): Promise<Result> {
  try {
    const result = await (source === "course"
      ? read({ ...(await courseDigits()), format: "mat" }, { ...options, name: source })
      : open(source, { ...options, formats }));
    for (const line of result.notes) note(`${source}: ${line}`);
    return result;
  } catch (cause) {
    if (cause instanceof UnclearLabelError)
      throw new UsageError(`${cause.message} Name the label with --label.`, { cause });
    const { message, cause: reason } = cause as Error;
    if (reason instanceof AmbiguousDateError)
      throw new UsageError(message.replace("Set dates to", "Add --dates"), { cause });
    throw reason instanceof OptionError ? new UsageError(message, { cause }) : cause;
  }
}

/** Without `optionalLabel` there are labels, even in data for a model, and rows that lack one are left out. */
export async function loadData(source: string, options: DataOptions = {}): Promise<Data> {
  const data = await load(source, { ...options, labelledOnly: !options.optionalLabel }, openData, readData);
  if (data.y.length > 0 || options.optionalLabel) return data;
  throw new UsageError(`${source}: it has no labels, only the model's inputs. Name the label with --label.`);
}

/** A `threshold` replaces the model's own. */
export async function loadModel(source: string, threshold?: number): Promise<Model> {
  const model = await (source === "course" ? courseModel() : openModel(source, { formats }));
  checkThreshold(threshold, model.classes);
  return threshold === undefined ? model : model.with({ threshold });
}

export function checkThreshold(threshold: number | undefined, labels: Iterable<unknown>): void {
  const classes = threshold === undefined ? 2 : new Set(labels).size;
  if (classes > 2) throw new UsageError(`--threshold is for two classes, but there are ${classes}.`);
}

async function courseModel(): Promise<Model> {
  const { Theta1, Theta2 } = await bundledWeights();
  return fromThetas([Theta1, Theta2], { input: { image: COURSE_IMAGE } });
}
