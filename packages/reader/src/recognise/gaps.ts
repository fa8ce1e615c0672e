import type { Hypothesis } from "./beam-search.js";

/** Digits this many frames apart are too far for the network to see both, and so to call it a gap. */
const OUT_OF_SIGHT = 13;
/** A gap must also be this much wider than the line's usual step, or evenly spread digits would each be a group. */
const WIDER = 1.3;

/** The hypothesis's text, with a space wherever its digits fall into groups. `gaps` has a probability for each frame. */
export function withGaps({ text, frames }: Hypothesis, gaps: readonly number[]): string {
  const steps = frames
    .map((frame, at) => ({ at, length: frame - frames[at - 1] }))
    .filter(({ at }) => at > 0 && /\d\d/.test(text.slice(at - 1, at + 1)));
  const lengths = steps.map(({ length }) => length).sort((a, b) => a - b);
  const usual = lengths.length > 1 ? lengths[Math.floor((lengths.length - 1) / 2)] : 0;
  const characters = [...text];
  for (const { at, length } of steps) {
    let seen = 0;
    for (let frame = frames[at - 1]; frame < frames[at]; frame++) seen += gaps[frame];
    const isWider = (than: number): boolean => length >= Math.max(WIDER * than, than + 2);
    // Among numbers that stand far apart, as a table's do, most steps may be gaps. Any shorter step shows that they are.
    if ((seen > 0.5 && isWider(usual)) || (length >= OUT_OF_SIGHT && isWider(Math.min(usual, lengths[0]))))
      characters[at] = ` ${text[at]}`;
  }
  return characters.join("");
}
