import type { Line } from "@tenfold/reader";
import type { JSX } from "preact";
import type { Size } from "./drawing.js";

/** Each line's box, over the picture of this size in which it was found. */
export function Boxes({ lines, size }: { lines: readonly Line[]; size: Size }): JSX.Element {
  const across = (pixels: number): string => `${(100 * pixels) / size.width}%`;
  const down = (pixels: number): string => `${(100 * pixels) / size.height}%`;
  return (
    <>
      {lines.map(({ text, accepted, box }) => (
        <span
          class={`box ${accepted ? "good" : "doubt"}`}
          style={{
            left: across(box.x),
            "--top": down(box.y),
            width: across(box.width),
            height: down(box.height),
          }}
        >
          <b>{accepted ? text : `${text} ?`}</b>
        </span>
      ))}
    </>
  );
}
