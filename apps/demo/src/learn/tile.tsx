import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { greyAt, SIDE, type Pictures } from "./pictures.js";

const INK = [24, 30, 48];
const POSITIVE = [56, 104, 245];
const NEGATIVE = [232, 106, 32];

/** A picture is scaled by its largest weight, which is often far above the rest. This lifts them. */
const GAMMA = 0.8;

/** One picture. Strength is drawn as opacity, so that it suits a light page and a dark one. */
export function Tile({ pictures, index }: { pictures: Pictures; index: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(SIDE, SIDE);
    for (let i = 0; i < SIDE * SIDE; i++) {
      const grey = greyAt(pictures, index, i % SIDE, Math.floor(i / SIDE));
      const [colour, opacity] =
        pictures.shading === "ink"
          ? [INK, grey]
          : [grey > 127 ? POSITIVE : NEGATIVE, 255 * Math.abs(grey / 127.5 - 1) ** GAMMA];
      image.data.set(colour, 4 * i);
      image.data[4 * i + 3] = opacity;
    }
    // This keeps hundreds of small canvases in main memory, where each would otherwise get a texture.
    canvas.current?.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  }, [pictures, index]);
  return <canvas ref={canvas} class={`tile ${pictures.shading}`} width={SIDE} height={SIDE} />;
}
