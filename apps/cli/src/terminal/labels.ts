import type { ImageLayout, Label } from "@tenfold/classifier";
import { digitOf } from "@tenfold/datasets-digits";
import { areCourseLabels } from "@tenfold/loader/internal";
import { printable } from "./text.js";

/** How to write each label on a terminal. */
export function labelWriter(
  labels: Iterable<Label>,
  image: ImageLayout | undefined,
): (label: Label) => string {
  return areCourseLabels(new Set(labels), image) ? (label) => String(digitOf(Number(label))) : printable;
}
