import type { Box } from "../image/box.js";
import { checkShape, type Shape } from "../line.js";

export interface Field extends Shape {
  name: string;
  box: Box;
  /** Whether the field may be left empty. By default an empty field is not accepted. */
  optional?: boolean;
}

/** Named regions of a page. The page's size sets the unit of their boxes, so a scan may have any resolution. */
export interface Form {
  width: number;
  height: number;
  fields: Field[];
}

const BOX_KEYS = ["x", "y", "width", "height"];

/** Returns the value, such as parsed JSON, as a form, or throws an error that starts with `source`. */
export function checkForm(value: unknown, source = "The form"): Form {
  const { width, height, fields } = withKeys(value, ["width", "height", "fields"], source);
  if (!isSize(width) || !isSize(height)) {
    throw new RangeError(`${source}: give the page's "width" and "height", in the same unit as its boxes.`);
  }
  if (!Array.isArray(fields) || fields.length === 0) {
    throw new TypeError(`${source}: "fields" must be a list, such as [{"name": "total", "box": {…}}].`);
  }
  const names = new Set<string>();
  fields.forEach((field, i) => {
    const { name } = checkField(field, { width, height }, `${source}, field ${i + 1}`);
    if (names.has(name)) throw new RangeError(`${source}: two fields are named ${JSON.stringify(name)}.`);
    names.add(name);
  });
  return value as Form;
}

function checkField(value: unknown, page: Omit<Form, "fields">, place: string): Field {
  const { name, box, optional } = withKeys(value, ["name", "box", "digits", "pattern", "optional"], place);
  if (typeof name !== "string" || name.trim() === "") throw new TypeError(`${place}: give it a "name".`);
  const where = `${place} (${JSON.stringify(name)})`;
  const { x, y, width, height } = withKeys(box, BOX_KEYS, `${where}, "box"`);
  if (typeof x !== "number" || typeof y !== "number" || !isSize(width) || !isSize(height)) {
    throw new RangeError(
      `${where}: its box needs the numbers "x" and "y", and a "width" and "height" above 0.`,
    );
  }
  // The slack forgives rounding, as in 0.7 + 0.3 of a page whose size is 1.
  if (!(x >= 0 && y >= 0 && x + width <= 1.001 * page.width && y + height <= 1.001 * page.height)) {
    throw new RangeError(`${where}: its box lies outside the ${page.width}×${page.height} page.`);
  }
  if (optional !== undefined && typeof optional !== "boolean") {
    throw new TypeError(`${where}: "optional" must be true or false.`);
  }
  checkShape(value as Field, where);
  return value as Field;
}

const isSize = (value: unknown): value is number => Number.isFinite(value) && (value as number) > 0;

/** A misspelt key is an error: a lost "digits" would loosen the check on a field without a word. */
function withKeys(value: unknown, keys: readonly string[], where: string): Record<string, unknown> {
  const expected = keys.map((key) => `"${key}"`).join(", ");
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new TypeError(`${where}: expected an object with ${expected}.`);
  }
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown === undefined) return value as Record<string, unknown>;
  throw new TypeError(`${where}: ${JSON.stringify(unknown)} is not known. The keys are ${expected}.`);
}
