import type { ImageLayout, Label } from "@tenfold/classifier";
import { listed, tally } from "@tenfold/datafiles/internal";
import { COURSE_IMAGE } from "./weights.js";

const within = (labels: Iterable<Label>, low: number, high: number): boolean =>
  [...labels].every((label) => Number.isInteger(label) && Number(label) >= low && Number(label) <= high);

const some = (labels: readonly Label[]): string => listed(labels.map(String), 5);

/** Whether these are the course's labels, where 10 stands for the digit 0. Any other 10 is a 10. */
export function areCourseLabels(labels: Iterable<Label>, image: ImageLayout | undefined): boolean {
  return image?.width === COURSE_IMAGE.width && image.height === COURSE_IMAGE.height && within(labels, 1, 10);
}

/** A file's labels as a model knows them. It notes what it changed, and what the model has never seen. */
export function alignLabels(
  y: Label[],
  {
    classes,
    image,
    optionalLabel,
  }: { classes: readonly Label[]; image?: ImageLayout; optionalLabel?: boolean },
  notes: string[],
): Label[] {
  const known = new Set(classes);
  const given = new Set(y);
  if (known.has(10) && given.has(0) && areCourseLabels(known, image) && within(given, 0, 9)) {
    notes.push("The label 0 is taken as the model's 10, which is the course's label for the digit 0.");
    return y.map((label) => label || 10);
  }
  if (known.has(0) && given.has(10) && areCourseLabels(given, image) && within(known, 0, 9)) {
    notes.push("The course's label 10 is taken as the model's 0.");
    return y.map((label) => Number(label) % 10);
  }

  const unknown = [...given].filter((label) => !known.has(label));
  if (unknown.length === 0) return y;
  if (unknown.length === given.size) {
    if (!optionalLabel)
      throw new Error(`it has the labels ${some(unknown)}, but the model knows only ${some(classes)}`);
    notes.push(`The model knows none of the labels ${some(unknown)}, so they are left out.`);
    return [];
  }
  const rows = y.filter((label) => !known.has(label)).length;
  notes.push(`The model was never trained on ${some(unknown)}, so it gets ${rows} of the rows wrong.`);
  return y;
}

/** Points out labels that only one row has: most often they are slips of the keyboard. */
export function noteLoneLabels(y: readonly Label[], notes: string[]): void {
  const lone = [...tally(y)].filter(([, rows]) => rows === 1).map(([label]) => JSON.stringify(label));
  if (lone.length > 0)
    notes.push(`Each of these labels has one row only, so check its spelling: ${some(lone)}.`);
}
