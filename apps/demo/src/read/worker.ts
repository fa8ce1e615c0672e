import { createReader, MAX_PIXELS, type Line, type Shape } from "@tenfold/reader";
import { expose } from "comlink";
import type { Drawing, Size } from "./drawing.js";
import { drawingPixels, photoPixels } from "./pixels.js";

export interface Reading {
  readonly lines: Line[];
  readonly seconds: number;
}

const reader = createReader();

const api = {
  async read(source: Drawing | (Size & { file: Blob }), shape: Shape): Promise<Reading> {
    const { width, height } = source;
    if (width * height > MAX_PIXELS) {
      throw new Error(
        `It is ${width}×${height}, over the limit of ${MAX_PIXELS / 1e6} megapixels. Scale it down.`,
      );
    }
    const ready = await reader;
    const started = performance.now();
    const pixels = "file" in source ? await photoPixels(source.file) : drawingPixels(source);
    return { lines: await ready.read(pixels, shape), seconds: (performance.now() - started) / 1000 };
  },
};

export type ReadApi = typeof api;

expose(api);
