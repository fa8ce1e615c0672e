export { createReader, type Reader } from "./create-reader.js";
export { checkForm, type Field, type Form } from "./forms/form.js";
export type { FieldReading } from "./forms/read-form.js";
export type { Box } from "./image/box.js";
export { MAX_PIXELS, type Pixels } from "./image/pixels.js";
export type { Doubt, Line, Shape } from "./line.js";
