import { HEIGHT, normalise, type Ink } from "./normalise.js";
import { resize, type LineImage } from "./resize.js";

/** A way of presenting a line to the network: wider or narrower, and with rows of paper added or cut away. */
export interface View {
  stretch: number;
  /** Rows to add above and below, out of `HEIGHT`. Negative rows are cut. */
  margin: number;
}

export const FIRST_VIEW: View = { stretch: 1, margin: 0 };

/** Crowded digits come apart when stretched and sprawling ones close up when squeezed, so the errors differ. */
export const SECOND_VIEWS: readonly View[] = [
  { stretch: 1.3, margin: 0 },
  { stretch: 0.85, margin: 0 },
  { stretch: 1.15, margin: 2 },
  { stretch: 1.1, margin: -2 },
];

/** Longer lines are squeezed to this many columns, which hold some 200 digits. */
const WIDEST = 4096;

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
  const paper = data.slice().sort()[Math.floor(0.7 * data.length)];
  const padded = new Float32Array(HEIGHT * width).fill(paper);
  padded.set(data, margin * width);
  return normalise({ data: padded, width, height: HEIGHT });
}
