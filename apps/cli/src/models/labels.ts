import type { ImageLayout, Label } from "@tenfold/classifier";
import { COURSE_IMAGE, digitOf, labelOf } from "@tenfold/datasets-digits";
import { note } from "../terminal/output.js";
import { count, printable } from "../terminal/text.js";

const within = (labels: Iterable<Label>, low: number, high: number): boolean =>
  [...labels].every((label) => Number.isInteger(label) && Number(label) >= low && Number(label) <= high);

const some = (labels: readonly Label[]): string =>
  labels.slice(0, 5).join(", ") + (labels.length > 5 ? ", …" : "");

/** Whether these are the course's labels, where 10 stands for the digit 0. Any other 10 is a 10. */
export function areCourseLabels(labels: Iterable<Label>, image: ImageLayout | undefined): boolean {
  return image?.width === COURSE_IMAGE.width && image.height === COURSE_IMAGE.height && within(labels, 1, 10);
}

/** How to write each label on a terminal. */
export function labelWriter(
  labels: Iterable<Label>,
  image: ImageLayout | undefined,
): (label: Label) => string {
  return areCourseLabels(new Set(labels), image) ? (label) => String(digitOf(Number(label))) : printable;
}

/** A file's labels as a model knows them. It says what it changed, and what the model has never seen. */
export function alignLabels(
  y: readonly Label[],
  classes: readonly Label[],
  image: ImageLayout | undefined,
  source: string,
): readonly Label[] {
  const known = new Set(classes);
  const given = new Set(y);
  if (known.has(10) && given.has(0) && areCourseLabels(known, image) && within(given, 0, 9)) {
    note(`${source}: took the label 0 as the model's 10, which is the course's label for the digit 0.`);
    return y.map((label) => labelOf(Number(label)));
  }
  if (known.has(0) && given.has(10) && areCourseLabels(given, image) && within(known, 0, 9)) {
    note(`${source}: took the course's label 10 as the model's 0.`);
    return y.map((label) => digitOf(Number(label)));
  }

  const unknown = [...given].filter((label) => !known.has(label));
  if (unknown.length === given.size) {
    throw new Error(`${source} has the labels ${some(unknown)}, but the model knows only ${some(classes)}.`);
  }
  if (unknown.length > 0) {
    const rows = count(y.filter((label) => !known.has(label)).length, "row");
    note(`${source}: the model was never trained on ${some(unknown)}, so it gets ${rows} wrong.`);
  }
  return y;
}

export function rowsByLabel(y: Iterable<Label>): Map<Label, number> {
  const counts = new Map<Label, number>();
  for (const label of y) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** Points out labels that only one row has: most often they are slips of the keyboard. */
export function noteLoneLabels(y: readonly Label[], source: string): void {
  const counts = rowsByLabel(y);
  const lone = [...counts.keys()]
    .filter((label) => counts.get(label) === 1)
    .map((label) => JSON.stringify(label));
  if (lone.length > 0)
    note(`${source}: each of these labels has one row only, so check its spelling: ${some(lone)}`);
}
