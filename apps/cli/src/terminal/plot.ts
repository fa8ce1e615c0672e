import { paint } from "./output.js";
import { drawDots } from "./pictures.js";
import { table } from "./table.js";

/** Dots beside an axis that has a label at each end, over a caption. */
export function plot(
  dots: Parameters<typeof drawDots>[0],
  [top, bottom]: [string, string],
  caption: string,
): string[] {
  const rows = drawDots(dots).map((line, i, { length }) => {
    const tick = i === 0 ? top : i === length - 1 ? bottom : "";
    return [tick, paint("dim", tick ? "┤" : "│") + paint("cyan", line)];
  });
  return table([...rows, ["", paint("dim", caption)]], "rl");
}
