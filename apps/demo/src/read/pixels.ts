import type { Pixels } from "@tenfold/reader";
import { penWidth, toPath, type Drawing } from "./drawing.js";

/** Phones refuse a canvas as large as their own photos, so a photo passes through in bands of this many pixels. */
const BAND_PIXELS = 4_000_000;

function canvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser could not make a canvas.");
  return context;
}

export function drawingPixels(drawing: Drawing): Pixels {
  const { width, height } = drawing;
  const context = canvas(width, height);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.lineWidth = penWidth(drawing);
  context.lineCap = context.lineJoin = "round";
  context.stroke(new Path2D(toPath(drawing)));
  return context.getImageData(0, 0, width, height);
}

/** Upright, at full size and with any transparency, as the command line decodes it. */
export async function photoPixels(file: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(file).catch((cause) => {
    throw new Error("It is damaged or cut short, or is not a photo or a scan.", { cause });
  });
  const { width, height } = bitmap;
  const band = Math.min(height, Math.ceil(BAND_PIXELS / width));
  const context = canvas(width, band);
  context.globalCompositeOperation = "copy";
  const data = new Uint8Array(4 * width * height);
  for (let top = 0; top < height; top += band) {
    context.drawImage(bitmap, 0, -top);
    data.set(context.getImageData(0, 0, width, Math.min(band, height - top)).data, 4 * width * top);
  }
  bitmap.close();
  return { data, width, height };
}
