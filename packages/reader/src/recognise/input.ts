import type { LineImage } from "../image/plane.js";
import { putLine, takeLine, withPasses } from "../passes.js";

/** The height of the network's input, and the columns of input to each frame of its output. */
export const HEIGHT = 32;
export const FRAME_WIDTH = 4;
/** Columns of padding on each side of a line. */
export const GUTTER = 4;

/** Longer lines are squeezed to this many columns, which hold some 200 digits. */
export const WIDEST = 4096;

/** Ink as the network sees it, by rows of `width` values. */
export interface Input {
  data: Float32Array;
  width: number;
}

/** A way of presenting a line to the network: wider or narrower, and with rows of paper added or cut away. */
export interface View {
  stretch: number;
  /** Rows to add above and below, out of `HEIGHT`. Negative rows are cut. */
  margin: number;
}

/** Takes shading and contrast out of a line that is already `HEIGHT` pixels high. */
export const normalise = (line: LineImage): Input =>
  withPasses((passes) => takeLine(passes.normalise(putLine(line))));

/** A view of a line of any size, normalised. */
export function present(line: LineImage, { stretch, margin }: View): Input {
  const height = HEIGHT - 2 * margin;
  const width = Math.max(1, Math.min(WIDEST, Math.round((stretch * line.width * height) / line.height)));
  return withPasses((passes) => {
    const grey = passes.withMargin(passes.resize(putLine(line), width, height), margin);
    return takeLine(passes.normalise(grey));
  });
}

/** Copies a line into a wider image, `stride` columns across, from column `left` on. */
export function paste({ data, width }: Input, into: Float32Array, stride: number, left: number): void {
  for (let y = 0; y < HEIGHT; y++) into.set(data.subarray(y * width, (y + 1) * width), y * stride + left);
}
