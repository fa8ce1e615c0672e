import type { Hypothesis } from "./beam-search.js";
import { FRAME_WIDTH, HEIGHT, normalise, paperLevel, type Ink } from "./normalise.js";
import { resize, type LineImage } from "./resize.js";

/** A way of presenting a line to the network: wider or narrower, and with rows of paper added or cut away. */
export interface View {
  stretch: number;
  /** Rows to add above and below, out of `HEIGHT`. Negative rows are cut. */
  margin: number;
}

export const FIRST_VIEW: View = { stretch: 1, margin: 0 };

/** The network reads best when digits are about this many columns apart. */
const BEST_PITCH = 22;
/** Longer lines are squeezed to this many columns, which hold some 200 digits. */
const WIDEST = 4096;

/** Views for a line that a first look left in doubt: crowded digits are drawn apart, and sprawling ones together. */
export function furtherViews({ text, frames }: Hypothesis): View[] {
  const places = frames.filter((_, at) => /[\d?]/.test(text[at]));
  const pitch = (FRAME_WIDTH * (places[places.length - 1] - places[0])) / (places.length - 1);
  const stretch = places.length < 3 ? 1 : Math.max(0.8, Math.min(1.45, BEST_PITCH / pitch));
  return [
    { stretch: 1.05 * stretch, margin: -1 },
    { stretch, margin: 2 },
  ];
}

export function present(line: LineImage, { stretch, margin }: View): Ink {
  const height = HEIGHT - 2 * margin;
  const width = Math.max(1, Math.min(WIDEST, Math.round((stretch * line.width * height) / line.height)));
  const { data } = resize(line, width, height);
  if (margin <= 0)
    return normalise({
      data: data.subarray(-margin * width, (HEIGHT - margin) * width),
      width,
      height: HEIGHT,
    });
  const padded = new Float32Array(HEIGHT * width).fill(paperLevel({ data, width, height }));
  padded.set(data, margin * width);
  return normalise({ data: padded, width, height: HEIGHT });
}
