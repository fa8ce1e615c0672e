/** An image in memory. A canvas's `ImageData` fits, and so does sharp's raw output. */
export interface Pixels {
  /** Bytes, row after row, with each pixel's channels together. */
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. By default, whatever the length of `data` implies. */
  channels?: number;
}

/** The largest image that is read: enough for a 108-megapixel phone, or an A3 scan at 600 dpi. */
export const MAX_PIXELS = 120_000_000;

export function checkPixels(image: Pixels, caller: string): Required<Pixels> {
  const { data, width, height } = image ?? {};
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError(`${caller}: the image's data must be a Uint8Array or Uint8ClampedArray of pixels.`);
  }
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new RangeError(
      `${caller}: the image's width and height must be whole numbers above 0, but are ${width} and ${height}.`,
    );
  }
  if (width * height > MAX_PIXELS) {
    throw new RangeError(
      `${caller}: the image is ${width}×${height}, over the limit of ${MAX_PIXELS / 1e6} megapixels.`,
    );
  }
  const channels = image.channels ?? data.length / (width * height);
  if (![1, 2, 3, 4].includes(channels) || data.length !== width * height * channels) {
    throw new RangeError(
      `${caller}: ${data.length} bytes do not make a ${width}×${height} image of ${image.channels ?? "1 to 4"} ` +
        `channels. Decode the file to raw pixels first.`,
    );
  }
  return { data, width, height, channels };
}
