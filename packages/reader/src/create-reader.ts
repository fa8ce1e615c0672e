import type { EngineOptions } from "@tenfold/tensor-core";
import { checkForm, type Form } from "./forms/form.js";
import { type FieldReading, readForm } from "./forms/read-form.js";
import { checkPixels, type Pixels } from "./image/pixels.js";
import { findPages } from "./layout/find-pages.js";
import { checkShape, type Line, type Shape } from "./line.js";
import { readPages } from "./read-page.js";
import { createRecogniser } from "./recognise/index.js";

export interface Reader {
  /** The numbers in a cropped field or a whole photo, a line each, from top to bottom. */
  read(image: Pixels, shape?: Shape): Promise<Line[]>;
  /** One reading for each of the form's fields, in the form's order. */
  readForm(image: Pixels, form: Form): Promise<FieldReading[]>;
  /** Frees the network's memory at once, unless another reader shares it. The reader cannot be used afterwards. */
  dispose(): void;
}

/** Loads the network. Keep the reader for as many images as you have. */
export async function createReader(options: EngineOptions = {}): Promise<Reader> {
  const recogniser = await createRecogniser(options);
  return {
    async read(image, shape = {}) {
      const pixels = checkPixels(image, "read");
      checkShape(shape, "read");
      const pages = findPages(pixels, { x: 0, y: 0, width: pixels.width, height: pixels.height });
      return readPages(pages, (crop) => recogniser.recognise(crop, shape)).filter(
        ({ digits }) => digits !== "",
      );
    },
    async readForm(image, form) {
      return readForm(checkPixels(image, "readForm"), checkForm(form, "readForm"), recogniser);
    },
    dispose: () => recogniser.dispose(),
  };
}
