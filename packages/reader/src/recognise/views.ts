import type { Hypothesis } from "./beam-search.js";
import { FRAME_WIDTH, type View } from "./input.js";

export const FIRST_VIEW: View = { stretch: 1, margin: 0 };

/** The network reads best when digits are about this many columns apart. */
const BEST_PITCH = 22;

/** Views for a line that a first look left in doubt: crowded digits are drawn apart, and sprawling ones together. */
export function furtherViews({ text, frames }: Hypothesis): View[] {
  const places = frames.filter((_, at) => /\d/.test(text[at]));
  const pitch = (FRAME_WIDTH * (places[places.length - 1] - places[0])) / (places.length - 1);
  // Digits that are crowded enough look like a word, which has no pitch.
  const wanted = text.includes("?") ? Infinity : places.length < 2 ? 1 : BEST_PITCH / pitch;
  const stretch = Math.max(0.8, Math.min(1.45, wanted));
  return [
    { stretch: 1.05 * stretch, margin: -1 },
    { stretch, margin: 2 },
  ];
}
