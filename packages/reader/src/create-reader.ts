import type { EngineOptions } from "@tenfold/tensor-core";
import { checkForm, type Form } from "./forms/form.js";
import { type FieldReading, readForm } from "./forms/read-form.js";
import { Page } from "./image/page.js";
import { checkPixels, type Pixels } from "./image/pixels.js";
import { checkShape, type Line, type Shape } from "./line.js";
import { leaseNetworks } from "./networks/shared.js";
import { readPage } from "./read-page.js";

export interface Reader {
  /** The numbers in a cropped field or a whole photo, a line each, from top to bottom. */
  read(image: Pixels, shape?: Shape): Promise<Line[]>;
  /** One reading for each of the form's fields, in the form's order. */
  readForm(image: Pixels, form: Form): Promise<FieldReading[]>;
  /** Frees the networks' memory at once, unless another reader shares them. The reader cannot be used afterwards. */
  dispose(): void;
}

/** Loads the networks. Keep the reader for as many images as you have. */
export async function createReader(options: EngineOptions = {}): Promise<Reader> {
  const lease = await leaseNetworks(options);
  return {
    async read(image, shape = {}) {
      const pixels = checkPixels(image, "read");
      checkShape(shape, "read");
      return readPage(lease.networks(), Page.of(pixels), { digits: shape.digits, pattern: shape.pattern });
    },
    async readForm(image, form) {
      const pixels = checkPixels(image, "readForm");
      checkForm(form, "readForm");
      return readForm(lease.networks(), Page.of(pixels), form);
    },
    dispose: () => lease.dispose(),
  };
}
