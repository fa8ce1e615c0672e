import { Random } from "@tenfold/tensor-core";
import { expect, it } from "vitest";
import { toGrey } from "../src/image/grey.js";

it.each([
  [1, 1, undefined],
  [3, 1, undefined],
  [3, 7, undefined],
  [3, 55, undefined],
  [3, 2, 2],
  [2, 3, undefined],
  [4, 3, undefined],
])("averages an opaque image of %i channels by squares of %i, in channel %s", (channels, factor, channel) => {
  const [width, height, random] = [2301, 70, new Random(factor)];
  const isAlpha = (i) => channels % 2 === 0 && i % channels === channels - 1;
  const data = new Uint8Array(width * height * channels).map((_, i) =>
    isAlpha(i) ? 255 : 200 + random.integer(56),
  );
  const level = (at) =>
    channels < 3 || channel
      ? data[at + (channel ?? 0)]
      : (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2]) / 256;
  for (const region of [
    { x: 0, y: 0, width, height },
    { x: 5, y: 3, width: 2100, height: 61 },
  ]) {
    const grey = toGrey({ data, width, height, channels }, region, factor, channel);
    const [sums, counts] = [0, 1].map(() => new Float64Array(grey.data.length));
    for (let y = 0; y < region.height; y++) {
      for (let x = 0; x < region.width; x++) {
        const square = Math.floor(y / factor) * grey.width + Math.floor(x / factor);
        sums[square] += level(((region.y + y) * width + region.x + x) * channels);
        counts[square]++;
      }
    }
    expect(grey.data.findIndex((mean, i) => mean !== Math.round(sums[i] / counts[i]))).toBe(-1);
  }
});
