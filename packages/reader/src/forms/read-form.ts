import { pad } from "../image/box.js";
import type { Pixels } from "../image/pixels.js";
import { findPages } from "../layout/find-pages.js";
import type { Page } from "../layout/page.js";
import { likeness, maxBy } from "../layout/statistics.js";
import type { Line } from "../line.js";
import { readPages } from "../read-page.js";
import type { Recogniser } from "../recognise/index.js";
import { confine, type Confined } from "./confine.js";
import type { Field, Form } from "./form.js";

export interface FieldReading extends Line {
  name: string;
}

/** How alike the proportions of a scan and its form must be. A4 and US Letter, at 0.92, are not. */
const SAME_PROPORTIONS = 0.96;

export function readForm(image: Required<Pixels>, form: Form, recogniser: Recogniser): FieldReading[] {
  const [across, down] = [image.width / form.width, image.height / form.height];
  if (likeness(across, down) < SAME_PROPORTIONS) {
    throw new RangeError(
      `The image is ${image.width}×${image.height}, which is not the shape of the form's ` +
        `${form.width}×${form.height} page. Turn it upright and crop it to the page.`,
    );
  }
  const fields = form.fields.map((field) => {
    const { x, y, width, height } = field.box;
    return { ...field, box: { x: x * across, y: y * down, width: width * across, height: height * down } };
  });
  return fields.map((field) => readField(image, field, fields, recogniser));
}

/** Looks well beyond the field's box, since writing strays and scanners shift the page. */
function readField(
  image: Required<Pixels>,
  field: Field,
  all: Field[],
  recogniser: Recogniser,
): FieldReading {
  const whole = { x: 0, y: 0, width: image.width, height: image.height };
  const boxes = all.map(({ box }) => box);
  const around = pad(field.box, Math.max(4, Math.min(field.box.width, field.box.height)), whole);
  let first: Confined | undefined;
  function* confinedPages(): Generator<Page> {
    for (const page of findPages(image, around)) {
      if ("line" in page) continue;
      const confined = confine(page, field.box, boxes);
      first ??= confined;
      yield confined;
    }
  }
  const lines = readPages(confinedPages(), (crop) => recogniser.recognise(crop, field));
  const { name, optional = false } = field;
  const line = maxBy(lines, ({ confidence, digits }) => (0.01 + confidence) * digits.length);
  if (!line) {
    const accepted = optional && !first?.rows.length;
    return {
      name,
      text: "",
      digits: "",
      confidence: Number(accepted),
      accepted,
      box: pad(field.box, 0, whole),
    };
  }
  // A second number in the box, or more of this one outside it, leaves the field's value open.
  const isAmbiguous = first?.spills || lines.some((other) => other !== line && other.digits !== "");
  return {
    name,
    ...line,
    ...(isAmbiguous && { confidence: Math.min(line.confidence, 0.5), accepted: false }),
  };
}
