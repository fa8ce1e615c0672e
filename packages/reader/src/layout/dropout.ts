import type { Pixels } from "../image/pixels.js";
import type { Page } from "./page.js";

/** Forms are often printed in a colour that one channel hardly sees. This is that channel, if the rules have one. */
export function dropoutChannel(image: Required<Pixels>, { rules, region, factor }: Page): number | undefined {
  if (image.channels < 3) return undefined;
  const [printed, paper] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const { cuts, standing } of rules) {
    const add = (sums: number[], along: number, across: number): void => {
      const x = region.x + Math.floor(((standing ? across : along) + 0.5) * factor);
      const y = region.y + Math.floor(((standing ? along : across) + 0.5) * factor);
      const at =
        (Math.min(y, image.height - 1) * image.width + Math.min(x, image.width - 1)) * image.channels;
      for (let channel = 0; channel < 3; channel++) sums[channel] += image.data[at + channel];
    };
    for (let i = 0; i < cuts.length; i += 16) {
      add(printed, cuts[i], (cuts[i + 1] + cuts[i + 2]) / 2);
      add(paper, cuts[i], cuts[i + 2] + 3);
    }
  }
  const contrasts = printed.map((sum, channel) => Math.abs(1 - sum / paper[channel]));
  const faintest = Math.min(...contrasts);
  return faintest < 0.55 * contrasts[1] ? contrasts.indexOf(faintest) : undefined;
}
